import MarkdownIt from 'markdown-it';
import { type Cutting, innerOf, parseCutting, wordsAround } from '../../../src/text/cutting.ts';
import { fold } from '../../../src/text/fold.ts';
import { lengthOf, type Segmented, slicer, wordsOf } from '../../../src/text/gaps.ts';

/** Markdown as data. It is drawn as elements and text nodes, so no HTML is ever parsed. */
export type Node = string | { example: Cutting } | Element;

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Node[];
}

type Token = ReturnType<typeof markdown.parse>[number];

const markdown = new MarkdownIt({ html: false, breaks: true });

// A table would end a cell at the bar in `天気|予報`, so bars in code spans are hidden while blocks are found. NUL can
// stand in for them, because markdown-it has replaced every NUL of the text by then.
markdown.core.ruler.before('block', 'hide-bars', (state) => {
  state.src = state.src.replace(/`[^`\n]+`/g, (span) => span.replace(/(?<!\\)\|/g, '\0'));
});
markdown.core.ruler.after('block', 'show-bars', ({ tokens }) => {
  for (const token of tokens) token.content = token.content.replaceAll('\0', '|');
});

const element = (tag: string, children: Node[] = [], attributes = {}): Element => ({
  tag,
  attributes,
  children,
});

function opened(token: Token): Element {
  const [href, start] = [String(token.attrGet('href') ?? ''), token.attrGet('start')];
  if (token.tag !== 'a') return element(token.hidden ? 'span' : token.tag, [], start ? { start } : {});
  if (!/^https?:/i.test(href)) return element('span');
  return element('a', [], { href, target: '_blank', rel: 'noreferrer' });
}

function leaf(token: Token): Node[] {
  if (token.type === 'code_inline') return [{ example: parseCutting(token.content) }];
  if (token.type === 'fence' || token.type === 'code_block') return [element('pre', [token.content])];
  // An image gives its description alone: loading it would tell a server who reads the guidelines.
  if (token.children) return nodesOf(token.children);
  return [token.tag ? element(token.tag) : token.content];
}

function nodesOf(tokens: Token[]): Node[] {
  const open = [element('')];
  for (const token of tokens) {
    const { children } = open.at(-1)!;
    if (token.nesting < 0) open.pop();
    else if (token.nesting === 0) children.push(...leaf(token));
    else {
      open.push(opened(token));
      children.push(open.at(-1)!);
    }
  }
  return open[0].children;
}

/** A heading and what follows it. Text before the first heading is a rule with no title. */
export interface Rule {
  title: Node[];
  /** How many headings it stands under. */
  depth: number;
  body: Node[];
  examples: Cutting[];
}

const examplesIn = (nodes: Node[]): Cutting[] =>
  nodes.flatMap((node) =>
    typeof node === 'string' ? [] : 'example' in node ? node.example : examplesIn(node.children),
  );

export function rulesOf(text: string): Rule[] {
  const rules: Omit<Rule, 'examples'>[] = [{ title: [], depth: 0, body: [] }];
  let above: string[] = [];
  for (const node of nodesOf(markdown.parse(text, {}))) {
    if (typeof node !== 'string' && 'tag' in node && /^h\d$/.test(node.tag)) {
      above = above.filter((tag) => tag < node.tag);
      rules.push({ title: node.children, depth: above.length, body: [] });
      above.push(node.tag);
    } else rules.at(-1)!.body.push(node);
  }
  return rules
    .filter(({ title, body }) => title.length || body.length)
    .map((rule) => ({ ...rule, examples: examplesIn([...rule.title, ...rule.body]) }));
}

/** How well an example speaks of a gap: best if it stands there in the text, less if it only shares a word. */
function fit(example: Cutting, { text, gaps }: Segmented, gap: number): number {
  const { start, end } = wordsAround(gaps, gap);
  const reach = 2 * lengthOf(example.text);
  const slice = slicer(text);
  const needle = fold(example.text);
  const before = fold(slice({ start: Math.max(0, gap + 1 - reach), end: gap + 1 }));
  const nearby = before + fold(slice({ start: gap + 1, end: gap + 1 + reach }));
  const stands = (from: number, to: number) => {
    const at = nearby.indexOf(needle, Math.max(0, from));
    return at >= 0 && at <= to;
  };
  if (!needle) return 0;
  if (stands(before.length - needle.length + 1, before.length - 1)) return 2000 + needle.length;
  if (stands(before.length - needle.length, before.length)) return 1000 + needle.length;
  const beside = wordsOf({ text: slice({ start, end }), gaps: gaps.slice(start, end - 1) }).map(fold);
  return Math.max(
    0,
    ...wordsOf(innerOf(example)).map((word) => (beside.includes(fold(word)) ? word.length : 0)),
  );
}

/** The rule whose example best fits a gap of a sentence, with that example. */
export function ruleAt(
  rules: Rule[],
  sentence: Segmented,
  gap: number,
): { rule: Rule; example: Cutting } | null {
  let best = null;
  let most = 0;
  for (const rule of rules) {
    for (const example of rule.examples) {
      const score = fit(example, sentence, gap);
      if (score > most) [best, most] = [{ rule, example }, score];
    }
  }
  return best;
}
