export const withLesson = (recipe, job) => globalThis.hook?.(recipe, job) ?? recipe;
