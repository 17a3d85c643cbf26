/** The licences that corpora most often have, by their SPDX ids. A lead may name any other in words. */
export const LICENCES = {
  'CC0-1.0': 'https://creativecommons.org/publicdomain/zero/1.0/',
  'CC-BY-4.0': 'https://creativecommons.org/licenses/by/4.0/',
  'CC-BY-SA-4.0': 'https://creativecommons.org/licenses/by-sa/4.0/',
  'CC-BY-NC-4.0': 'https://creativecommons.org/licenses/by-nc/4.0/',
  'CC-BY-NC-SA-4.0': 'https://creativecommons.org/licenses/by-nc-sa/4.0/',
} as const;
export type LicenceId = keyof typeof LICENCES;

export const LICENCE_IDS = Object.keys(LICENCES) as LicenceId[];

/** The id that a name such as "CC BY-SA 4.0" stands for. */
export const licenceIdOf = (name: string): LicenceId | undefined =>
  LICENCE_IDS.find((id) => id === name.trim().toUpperCase().replace(/\s+/g, '-'));
