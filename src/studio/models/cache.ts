import { loadModel } from '../../model/index.ts';
import type { ListedWord, Model } from '../../model/types.ts';
import { dictionaryVersion, findEntry, followDictionary } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { bytesOfRun } from './bytes.ts';
import { projectWords, toListedWord } from './words.ts';

export interface Suggesters {
  /** The model in use, with the project's dictionary. */
  latest: Model | null;
  /** The one that suggests for dev and test, so that their gold does not lean towards the models it will score. */
  frozen: Model | null;
}

/** For this many words, one scan of the dictionary is quicker than looking each up. */
const READ_ALL_FROM = 5000;

/** Keeps a project's models loaded, and follows what any process activates. */
export class ModelCache {
  private readonly loaded = new Map<
    keyof Suggesters,
    { run: number | null; model: Promise<Model | null>; wordNews: ReturnType<typeof followDictionary> }
  >();

  constructor(private readonly project: Project) {}

  private slot(name: keyof Suggesters, setting: 'activeRun' | 'frozenRun') {
    return this.project.read(() => {
      const run = getSetting(this.project, setting);
      let slot = this.loaded.get(name);
      if (!slot || slot.run !== run) {
        const bytes = bytesOfRun(this.project, run);
        const model = bytes ? loadModel(bytes) : Promise.resolve(null);
        this.loaded.set(name, (slot = { run, model, wordNews: followDictionary(this.project) }));
      }
      return slot;
    });
  }

  private withFields(words: string[]): ListedWord[] {
    if (words.length < READ_ALL_FROM)
      return words.map((word) => toListedWord({ word, ...findEntry(this.project, word) }));
    const wanted = new Set(words);
    return projectWords(this.project).filter(({ word }) => wanted.has(word));
  }

  async latest(): Promise<Model | null> {
    const slot = this.slot('latest', 'activeRun');
    const model = await slot.model;
    const { added, removed } = slot.wordNews();
    model?.addWords(this.withFields(added));
    model?.removeWords(removed);
    return model;
  }

  async both(): Promise<Suggesters> {
    const latest = await this.latest();
    // Until a project has a model or a word of its own, one loading serves for both.
    const { run } = this.loaded.get('latest')!;
    const same = !dictionaryVersion(this.project) && run === getSetting(this.project, 'frozenRun');
    return { latest, frozen: same ? latest : await this.slot('frozen', 'frozenRun').model };
  }
}
