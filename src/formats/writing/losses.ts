import type { Message } from '../../text/message.ts';
import { type Losses, quoted } from '../common/format.ts';
import type { CorpusSentence, Loss } from '../types.ts';

const EXAMPLES = 5;

const nameOf = ({ id, text }: CorpusSentence): string => id ?? quoted(text);

/** Counts what a writer had to drop or change. */
export class LossCounter implements Losses {
  private readonly byText = new Map<string, Loss>();

  add(text: Message, sentence: CorpusSentence, count = 1): void {
    if (!count) return;
    let loss = this.byText.get(text.en);
    if (!loss) this.byText.set(text.en, (loss = { text, count: 0, examples: [] }));
    loss.count += count;
    if (loss.examples.length < EXAMPLES && loss.examples.at(-1) !== nameOf(sentence)) {
      loss.examples.push(nameOf(sentence));
    }
  }

  list(): Loss[] {
    return [...this.byText.values()];
  }
}
