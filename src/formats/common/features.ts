// Values separated by commas, as MeCab's features and UD Japanese's UnidicInfo are.

const LISTED = /,("(?:[^"]|"")*"(?=,|$)|[^,]*)/g;

/** The values keep their quotes, so that they can be written back as they are. */
export const splitFeatures = (list: string): string[] =>
  list.includes('"') ? [...`,${list}`.matchAll(LISTED)].map(([, feature]) => feature) : list.split(',');

export const unquoteFeature = (feature: string): string =>
  /^".*"$/s.test(feature) ? feature.slice(1, -1).replaceAll('""', '"') : feature;
