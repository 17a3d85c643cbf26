// A frequency list by lemma.
import { type Destination, saveFile } from '../../destination.ts';
import { isWord } from '../../formats/corpora/attributes.ts';
import { asText } from '../../formats/tables/write-delimited.ts';
import { csvLine } from '../../formats/user-dictionaries/csv.ts';
import type { Project } from '../../project/project.ts';
import { slicer, spansOf } from '../../text/gaps.ts';
import type { Job } from '../jobs/job.ts';
import { ModelCache } from '../models/cache.ts';
import { fieldsOfWords, trainSentences } from './sentences.ts';

export interface Frequency {
  /** The word itself, where its lemma is unknown. */
  lemma: string;
  pos?: string;
  count: number;
  /** How many of them were cut by people. */
  inGold: number;
}

/** Commonest first. */
export async function lemmaFrequencies(project: Project, job: Job = {}): Promise<Frequency[]> {
  const model = await new ModelCache(project).latest();
  const byTag = new Map<string | undefined, Map<string, Frequency>>();
  for (const sentence of trainSentences(project, model, job)) {
    const { text, gaps, gold } = sentence;
    const slice = slicer(text);
    const fields = new Map(fieldsOfWords(project, model, sentence).map((word) => [word.start, word]));
    for (const span of spansOf(gaps)) {
      const known = fields.get(span.start);
      const [lemma, pos] = [known?.lemma || slice(span), known?.pos || undefined];
      if (!isWord(gaps, span) || !lemma.trim()) continue;
      const lemmas = byTag.get(pos) ?? byTag.set(pos, new Map()).get(pos)!;
      const row = lemmas.get(lemma) ?? lemmas.set(lemma, { lemma, pos, count: 0, inGold: 0 }).get(lemma)!;
      row.count++;
      if (gold && isWord(gold.gaps, span)) row.inGold++;
    }
  }
  return [...byTag.values()]
    .flatMap((lemmas) => [...lemmas.values()])
    .sort((a, b) => b.count - a.count || +(a.lemma > b.lemma) - +(a.lemma < b.lemma));
}

/** As a table for a spreadsheet, which needs the byte-order mark to read it as UTF-8. */
export async function saveFrequencies(
  project: Project,
  destination: Destination,
  job: Job = {},
): Promise<{ path: string }> {
  const rows = (await lemmaFrequencies(project, job)).map(({ lemma, pos = '', count, inGold }) =>
    csvLine([asText(lemma), asText(pos), count, inGold]),
  );
  saveFile(destination, `\ufefflemma,pos,count,in_gold\n${rows.join('')}`);
  return { path: destination.out };
}
