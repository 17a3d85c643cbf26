// What other people's readers demand, written down from their documentation and source, apart from our readers.
import { expect } from 'vitest';

function expectTree(heads, root) {
  expect(heads.filter((head) => head === root)).toHaveLength(1);
  for (let at of heads.keys()) {
    for (let steps = 0; heads[at] !== root; steps++) {
      expect(steps).toBeLessThan(heads.length);
      at = heads[at] - root - 1;
    }
  }
}

/** rhoknp's `Document.from_knp`. */
export function checkKnp(text) {
  expect(text).not.toContain('\r');
  const phrases = new Map();
  for (const sentence of text.split(/^EOS\n/m).slice(0, -1)) {
    const [comment, ...body] = sentence.slice(0, -1).split('\n');
    const id = comment.match(/^# S-ID:([\w-]+)( |$)/)[1];
    const kinds = body.map((line) => (/^[*+]( -?\d+[DPIA])?( <.*>)?$/.test(line) ? line[0] : 'w'));
    expect(kinds.join('')).toMatch(/^(\*(\+w+)+)+$/);
    for (const line of body.filter((_, i) => kinds[i] === 'w')) {
      expect(line).toMatch(
        /^(?:[^ ]+ [^ ]+ [^ ]+|(.+) \1 \1)(?: [^ ]+ \d+){4}(?: (?:NIL|"[^"]+"))?(?: <.*>)? ?$/s,
      );
    }
    const headsOf = (kind) => body.filter((_, i) => kinds[i] === kind).map((line) => parseInt(line.slice(2)));
    expectTree(headsOf('*'), -1);
    expectTree(headsOf('+'), -1);
    phrases.set(id, headsOf('+').length);
  }
  for (const [, id, number] of text.matchAll(/sid="([^"]+)" id="(\d+)"/g))
    expect(Number(number)).toBeLessThan(phrases.get(id));
}

const SPACE = '[^\\S\\ufeff]|\\x85';
const spaces = (pattern) => new RegExp(pattern.replaceAll('␣', `(?:${SPACE})`));

/** UD's validator. Level 1 is checked together with level 2's rules for `sent_id` and `text`. */
export function checkConllu(text, level) {
  expect(text).toBe(text.normalize('NFC'));
  expect(text).not.toMatch(/\r|^\ufeff/);
  const sentences = text.split('\n\n');
  expect(sentences.pop()).toBe('');
  const ids = sentences.map((sentence) => sentence.match(/^# sent_id = ([^\s/]+)$/m)[1]);
  expect(new Set(ids).size).toBe(ids.length);
  for (const sentence of sentences) {
    const all = sentence.split('\n');
    const rows = all.slice(all.findIndex((line) => line[0] !== '#')).map((line) => line.split('\t'));
    let rest = all.find((line) => line.startsWith('# text = ')).slice(9);
    expect(rest).not.toMatch(spaces('^␣|␣$'));
    for (const [i, cells] of rows.entries()) {
      expect([cells.length, cells[0]]).toEqual([10, String(i + 1)]);
      for (const [column, cell] of cells.entries())
        expect(cell).not.toMatch(spaces([1, 2, 9].includes(column) ? '^$|^␣|␣$|␣␣' : '^$|␣'));
      expect(rest.slice(0, cells[1].length)).toBe(cells[1]);
      rest = rest.slice(cells[1].length);
      if (cells[9].split('|').includes('SpaceAfter=No')) expect(cells[9]).not.toContain('SpacesAfter=');
      else expect(rest).toMatch(spaces('^(␣|$)'));
      if (!cells[9].includes('SpaceAfter=No')) rest = rest.replace(spaces('^␣+'), '');
    }
    expect(rest).toBe('');
    if (level < 2) continue;
    expectTree(
      rows.map((cells) => Number(cells[6])),
      0,
    );
    for (const cells of rows) {
      expect(cells[3]).toMatch(/^[A-Z]+$/);
      expect(cells[7]).toMatch(cells[6] === '0' ? /^root$/ : /^(?!root)[a-z]+$/);
    }
  }
}
