// What an import makes of each group of files: its role and its split.
import { readIds } from '../../formats/recognition/ids.ts';
import { survey, type SurveyOptions } from '../../formats/recognition/survey.ts';
import {
  type Correction,
  type CorpusSentence,
  type FileGroup,
  isRawFormat,
  type SourceFile,
  type Survey,
} from '../../formats/types.ts';
import type { ImportRole } from '../../project/imports.ts';
import type { Split } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { listedSplit } from '../splits/dealer.ts';

export interface ImportCorrection extends Correction {
  as?: ImportRole;
  /** `dealt` passes over the split in a file's name. */
  split?: Split | 'dealt';
}

export interface ImportOptions extends SurveyOptions {
  paths: string[];
  corrections?: Record<string, ImportCorrection | undefined>;
  /** What to call the import, in place of the paths' names. */
  label?: string;
  /** For the files that have words. */
  as?: ImportRole;
  split?: Split;
  /** A folder with `train.id`, `dev.id` and `test.id`. */
  ids?: string;
  /** Adds the gold as this person's layer. */
  annotator?: string;
  /** Takes what can be read, in place of refusing the whole import for one bad line. */
  skipErrors?: boolean;
}

export interface GroupPlan extends FileGroup {
  /** For the words, if the files turn out to have any. Absent until the user has said who cut them. */
  role?: ImportRole;
  /** Whether the role is only what the format suggests. */
  isAssumed: boolean;
  split?: ImportCorrection['split'];
}

export interface ImportPlan extends Survey {
  groups: GroupPlan[];
  groupOf: Map<SourceFile, GroupPlan>;
  /** The split of each id in the lists, if there are any. */
  listed: Map<string, Split>;
  givenSplit: (sentence: CorpusSentence, file: SourceFile) => Split | undefined;
}

export const WHO_CUT: Message = {
  en: 'This format cannot say whether a person or an analyser cut the words. Under Take as, choose Gold if people have checked them, and else Suggestions to correct.',
  ja: 'この形式からは、語を人が切ったのか解析器が切ったのかわかりません。「扱い」で、人が確認済みなら「正解」を、そうでなければ「修正用の提案」を選んでください。',
  cli: "This format cannot say whether a person or an analyser cut the words. Add --as gold if people have checked them, or --as suggestion if they are an analyser's output.",
};

const ANALYSER_FORMATS: string[] = ['mecab', 'juman', 'cabocha'];

export function planImport(options: ImportOptions): ImportPlan {
  const found = survey(options.paths, options);
  const folder = options.ids ?? found.ids;
  const listed = folder && !options.split ? readIds(folder) : new Map<string, Split>();
  const splitsNamed = new Set(found.files.flatMap((file) => file.splitInName ?? []));

  /** Whether a file is part of a corpus, by its name. Whatever is tried out may be test.txt, or in test/. */
  const isReleased = ({ name, splitInName }: SourceFile) =>
    listedSplit(listed, undefined, undefined, name) !== undefined ||
    (splitInName !== undefined &&
      (splitInName !== 'test' ||
        splitsNamed.size > 1 ||
        options.split === 'test' ||
        /[._-]test[^/]*$/i.test(name)));

  function assumedRole({ files, isAnonymous }: FileGroup): ImportRole | undefined {
    const [{ format, exported, unmarked }] = files;
    if (options.annotator !== undefined) return 'gold';
    if (unmarked === 'cuts') return 'suggestion';
    if (exported || unmarked) return 'gold';
    if (ANALYSER_FORMATS.includes(format)) return 'suggestion';
    return !isAnonymous || files.every(isReleased) ? 'gold' : undefined;
  }

  const groups = found.groups.map((group): GroupPlan => {
    const { as = options.as, split = options.split } = options.corrections?.[group.key] ?? {};
    const role = isRawFormat(group.files[0].format) ? 'raw' : (as ?? assumedRole(group));
    return { ...group, role, isAssumed: as === undefined, split };
  });
  const groupOf = new Map(groups.flatMap((group) => group.files.map((file) => [file, group] as const)));

  function givenSplit({ id, document, split: own }: CorpusSentence, file: SourceFile): Split | undefined {
    const { split } = groupOf.get(file)!;
    if (split) return split === 'dealt' ? undefined : split;
    return (options.ids ? undefined : (own ?? file.split)) ?? listedSplit(listed, id, document, file.name);
  }
  return { ...found, groups, groupOf, listed, givenSplit };
}
