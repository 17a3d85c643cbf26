// What the command line, the API and the form know of a network. Nothing here loads TensorFlow.js.
import type { NetworkHeader } from '../../model/file.ts';
import type { Message } from '../../text/message.ts';

/** Its name is the API's, and in kebab case the command line's. One with no `default` follows the data. */
export type Option = { label: Message; hint?: Message } & (
  | { type: 'integer' | 'number'; min: number; max: number; step?: number; default?: number; grid?: number[] }
  | { type: 'choice'; choices: Record<string, Message>; default?: string }
  | { type: 'flag' }
  | { type: 'file'; extension: string }
);

/** Values by option name. The trainer gets a file as its bytes. */
export type OptionValues = Record<string, number | string | boolean | Uint8Array | undefined>;

/** A network has one for each of its presets. */
export interface Descriptor {
  /** As a model file names it. A model can be fine-tuned by any preset of its network. */
  network: string;
  purpose: Message;
  options: Record<string, Option>;
  /**
   * Refuses values that contradict each other or the network that is fine-tuned, and gives those that they fix.
   * @param values The preset's own, and `theta`.
   */
  constrain?(values: OptionValues, parent?: NetworkHeader): OptionValues;
  takesDictionary(values: OptionValues): boolean;
  /** Whether, if it takes one, it gets the starter's dictionary when it cannot start from the starter. */
  borrowsDictionary: boolean;
  updatesInBackground: boolean;
  /** Whether it trains in seconds on one core, so that several runs can go side by side. */
  quick: boolean;
  /** Present if it can be distilled: the values that it then has, and the bytes left for its word list. */
  student?: { values?: OptionValues; roomForWords?(taken: number): number };
}
