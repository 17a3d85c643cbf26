import type { Actor } from '../project/annotators.ts';
import type { Change } from '../project/cells.ts';
import { changesOfCell, commit, getEntry } from '../project/log.ts';
import type { Project } from '../project/project.ts';
import { getSetting, settingChange, settingVersion } from '../project/settings.ts';
import { spellWords } from '../text/cutting.ts';
import type { Segmented } from '../text/gaps.ts';
import { KiremeError } from '../text/message.ts';

/** Markdown in which each heading is a rule, and each code span, such as `天気|予報`, an example. */
export interface Guidelines {
  text: string;
  /** The log entry that wrote it; 0 before the first. */
  version: number;
}

export const guidelinesOf = (project: Project): Guidelines =>
  project.read(() => ({
    text: getSetting(project, 'guidelines'),
    version: settingVersion(project, 'guidelines'),
  }));

/** Newest first. */
export const guidelineVersions = (project: Project): (Guidelines & { by: string; at: string })[] =>
  changesOfCell(project, 'setting', 'guidelines').map(({ entry, after }) => {
    const { annotatorName, at } = getEntry(project, entry)!;
    return {
      text: after === null ? '' : (JSON.parse(after) as string),
      version: entry,
      by: annotatorName,
      at,
    };
  });

/** Saves a new version. `base` is the one that it was written over; if another has come since, it is refused. */
export function saveGuidelines(
  project: Project,
  actor: Actor,
  { text, base }: { text: string; base: number },
): Guidelines {
  return project.write(() => {
    const current = guidelinesOf(project);
    if (current.text === text) return current;
    if (current.version !== base) {
      throw new KiremeError(
        {
          en: 'The guidelines were changed elsewhere while you were writing. Compare with the latest version before you save.',
          ja: '編集中に、ガイドラインがほかの場所で変更されました。最新の版と見比べてから保存してください。',
        },
        'conflict',
      );
    }
    commit(project, actor, { action: 'setting', changes: [settingChange('guidelines', text)] });
    return guidelinesOf(project);
  });
}

const RULINGS = '## 裁定例 / Rulings';

/** CommonMark: a longer run of backticks holds a shorter one, and one space is dropped from each end. */
function codeSpan(content: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length)));
  const pad = /^[` ]|[` ]$/.test(content) ? ' ' : '';
  return fence + pad + content.replace(/\r\n?|\n/g, ' ') + pad + fence;
}

/** Adds an example under the heading for rulings, as part of the caller's own log entry. */
export function guidelineExampleChange(project: Project, example: Segmented): Change {
  const text = getSetting(project, 'guidelines');
  const item = `- ${codeSpan(spellWords(example))}`;
  const lines = text ? text.replace(/\n+$/, '').split('\n') : [];
  if (lines.includes(item)) return settingChange('guidelines', text);
  if (!lines.includes(RULINGS)) lines.push(...(lines.length ? [''] : []), RULINGS);
  const heading = lines.indexOf(RULINGS);
  const next = lines.findIndex((line, i) => i > heading && /^#{1,6} /.test(line));
  const last = lines.findLastIndex((line, i) => line !== '' && (next < 0 || i < next));
  lines.splice(last + 1, 0, ...(lines[last].startsWith('- ') ? [] : ['']), item);
  return settingChange('guidelines', `${lines.join('\n')}\n`);
}
