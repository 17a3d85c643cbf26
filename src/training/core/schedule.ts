/** The share of the peak learning rates at a step, given each evaluation's loss so far. 0 ends the run. */
export type Schedule = (step: number, steps: number, devLosses: number[]) => number;

const WARM_UP = 0.05;

/** It rises briefly, and then falls evenly to nothing. */
export const linearDecay: Schedule = (step, steps) =>
  Math.min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps), 1);

/** Early stopping: it halves after `patience` epochs without a lower dev loss, and ends at `least` or below. */
export const halveOnPlateau =
  ({ epochs, patience, least }: Record<'epochs' | 'patience' | 'least', number>): Schedule =>
  (step, steps, devLosses) => {
    let [factor, lowest, waited] = [1, Infinity, 0];
    for (const loss of devLosses) {
      if (loss < lowest) [lowest, waited] = [loss, 0];
      else if (++waited === patience) [factor, waited] = [factor / 2, 0];
    }
    // Adam's first steps are its largest, so it warms up for a third of an epoch.
    return factor > least ? Math.min(factor, (3 * epochs * (step + 1)) / steps) : 0;
  };
