/**
 * Turns a model's margins into probabilities. A network is surer than it should be, the more so the further a text
 * lies from what it learnt.
 */
export interface Calibration {
  /** What margins are divided by. At 1 they can be taken at their word. */
  temperature: number;
  /** The share of errors where the model has no doubt at all, as when the text follows conventions new to it. */
  floor: number;
}

/** For a model that nothing has been fitted for. The starters have about this on text like their own. */
export const USUAL_CALIBRATION: Calibration = { temperature: 3, floor: 0.0002 };

/** The probability that a gap with this margin is decided wrongly: 0.5 at a margin of 0, and 0 at Infinity. */
export const errorProbability = (
  margin: number,
  { temperature, floor }: Calibration = USUAL_CALIBRATION,
): number => (margin === Infinity ? 0 : floor + (1 - 2 * floor) / (1 + Math.exp(margin / temperature)));
