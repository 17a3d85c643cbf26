import type { Router } from 'vue-router';
import { FIELD_NAMES, type FieldName } from '../../../src/text/corpus.ts';
import { CUT, type Tag } from '../../../src/text/gaps.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { TYPE_SIZES, usePreferences } from '../../stores/preferences.ts';
import { toast } from '../../stores/toasts.ts';
import {
  type Card,
  doubtStops,
  moveTo,
  numberedGaps,
  range,
  selectionOf,
  stopBeside,
  wordAt,
} from './card.ts';
import { choose, confirm, makeWord, toggle, typeTag } from './cuts.ts';
import { FIELD_KEYS } from './field-keys.ts';
import { takeCandidate, toggleUnit } from './fields.ts';
import { lineBeside, wordBeside } from './layout.ts';
import { t } from './messages.ts';
import { usePicker } from './picker.ts';
import { useRecurring } from './recurring.ts';
import { hasRows } from './rows.ts';
import { addWord, exclude, join, skip, split } from './sentence.ts';
import { useSuggestions } from './suggest.ts';
import { step } from './undo.ts';
import { type Panel, useWorkbench } from './workbench.ts';

interface Context {
  /** Which of the command's keys was pressed. */
  key: number;
  router: Router;
}

interface Command {
  keys: string[];
  /** How the keys are listed, where not one by one. */
  shown?: string[];
  /** It is listed only where one of these is annotated. */
  fields?: readonly FieldName[];
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  run(context: Context): unknown;
}

const onCard =
  (act: (card: Card, context: Context) => unknown, { changes = true } = {}) =>
  (context: Context) => {
    const { card } = useWorkbench();
    if (card && changes && card.state !== 'active') return toast(t(`states.${card.state}`), 'warning');
    return card && act(card, context);
  };
const looking = (act: Parameters<typeof onCard>[0]) => onCard(act, { changes: false });
const show = (panel: Panel) => () => (useWorkbench().panel = panel);
const directionOf = (key: number) => (key % 2 ? 1 : -1);

function toWord(card: Card, direction: 1 | -1): void {
  if (direction > 0) return moveTo(card, wordAt(card).end);
  moveTo(card, card.cursor < 2 ? 0 : card.shown.lastIndexOf(CUT, card.cursor - 2) + 1);
}

function toDoubt(card: Card, direction: 1 | -1): void {
  useSuggestions().withThem(card, () => {
    const stops = direction > 0 ? doubtStops(card) : doubtStops(card).reverse();
    const offset = stops.find((other) => direction * (other - card.cursor) > 0) ?? stops[0];
    if (offset !== undefined) moveTo(card, offset);
  });
}

/** The command that opens or changes whichever of these fields the project annotates. They share a key. */
const onField = (...names: FieldName[]): Command => ({
  keys: [FIELD_KEYS[names[0]]],
  fields: names,
  run: onCard((card) => {
    const field = names.find((name) => card.scheme.fields.includes(name));
    if (!field) return toast(t('fields.notAnnotated'));
    if (!isUnitFlag(field)) return usePicker().open(card, field);
    useSuggestions().withThem(card, () => toggleUnit(card, field));
  }),
});

function resize(direction: 1 | -1): Promise<void> {
  const { values, set } = usePreferences();
  const { min, max, step } = TYPE_SIZES;
  return set({ typeSize: Math.min(max, Math.max(min, values.typeSize + direction * step)) });
}

export const CHOICE_KEYS = ['z', 'x', 'c', 'v'];
const TAGS: Tag[] = ['B', 'M', 'E', 'S'];

const TAG_KEYS = TAGS.map((tag) => tag.toLowerCase());

/** Every key of the editor, in the groups and the order of the shortcut sheet. */
export const GROUPS = {
  cutting: {
    confirm: { keys: ['Enter'], run: onCard(confirm) },
    toggle: {
      keys: ['Space'],
      run: onCard((card) => (selectionOf(card) ? makeWord(card) : toggle(card, card.cursor - 1))),
    },
    numbered: {
      keys: range(1, 10).map(String),
      shown: ['1–9'],
      run: onCard((card, { key }) =>
        hasRows(card)
          ? useSuggestions().withThem(card, () => takeCandidate(card, key))
          : toggle(card, numberedGaps(card)[key]),
      ),
    },
    choose: { keys: CHOICE_KEYS, run: onCard((card, { key }) => choose(card, key)) },
    typeTag: {
      keys: [...TAG_KEYS, ...TAG_KEYS.map((key) => `Shift+${key}`)],
      shown: TAG_KEYS,
      run: onCard((card, { key }) => typeTag(card, TAGS[key % TAGS.length])),
    },
    makeWord: { keys: ['w'], run: onCard(makeWord) },
    recurring: { keys: ['Shift+Enter'], run: () => useRecurring().offers.length && show('recurring')() },
    undo: { keys: ['u', 'Mod+z'], run: () => step('undo') },
    redo: { keys: ['Shift+u', 'Mod+y', 'Mod+Shift+z'], shown: ['Shift+u', 'Mod+y'], run: () => step('redo') },
  },
  moving: {
    move: {
      keys: ['ArrowLeft', 'ArrowRight'],
      repeats: true,
      run: looking((card, { key }) => moveTo(card, stopBeside(card, card.cursor, directionOf(key)))),
    },
    nextDoubt: { keys: ['j'], repeats: true, run: looking((card) => toDoubt(card, 1)) },
    previousDoubt: { keys: ['k'], repeats: true, run: looking((card) => toDoubt(card, -1)) },
    byWord: {
      keys: ['h', 'l'],
      repeats: true,
      run: looking((card, { key }) => toWord(card, directionOf(key))),
    },
    byLine: {
      keys: ['ArrowUp', 'ArrowDown'],
      repeats: true,
      run: looking((card, { key }) =>
        moveTo(
          card,
          card.scheme.fields.length
            ? wordBeside(card, directionOf(key))
            : lineBeside(card, useWorkbench().columns, directionOf(key)),
        ),
      ),
    },
    ends: {
      keys: ['Home', 'End'],
      run: looking((card, { key }) => moveTo(card, key ? card.characters.length : 0)),
    },
    select: {
      keys: ['Shift+ArrowLeft', 'Shift+ArrowRight'],
      repeats: true,
      run: looking((card, { key }) => moveTo(card, stopBeside(card, card.cursor, directionOf(key)), true)),
    },
    deselect: { keys: ['Escape'], run: looking((card) => moveTo(card, card.cursor)) },
    resize: { keys: ['-', '+', '_', '='], shown: ['-', '+'], run: ({ key }) => resize(directionOf(key)) },
  },
  fields: {
    toWord: {
      keys: ['g'],
      fields: FIELD_NAMES,
      run: looking((card) => card.scheme.fields.length && show('words')()),
    },
    bunsetsu: onField('bunsetsu'),
    innerUnit: onField('basePhrase', 'longUnit'),
    reading: onField('reading'),
    lemma: onField('lemma'),
    pos: onField('pos'),
    conjugationType: onField('conjugationType'),
    conjugationForm: onField('conjugationForm'),
    pronunciation: onField('pronunciation'),
    lemmaReading: onField('lemmaReading'),
    origin: onField('origin'),
    upos: onField('upos'),
    longUnitPos: onField('longUnitPos'),
  },
  sentences: {
    skip: { keys: ['n'], run: looking(skip) },
    back: { keys: ['Backspace'], run: () => useWorkbench().back() },
    flag: { keys: ['f'], run: looking(show('flag')) },
    exclude: { keys: ['Shift+x'], run: looking((card) => card.state !== 'retired' && exclude(card)) },
    split: { keys: ['Shift+k'], run: onCard(split) },
    join: { keys: ['Shift+j'], run: onCard(join) },
    history: { keys: ['Shift+h'], run: looking(show('history')) },
    readOn: {
      keys: ['d'],
      run: looking(({ id, document }, { router }) =>
        router.push({ query: { mode: 'document', document: document.id, sentence: id } }),
      ),
    },
    switchQueue: {
      keys: ['q'],
      run: ({ router }) => {
        const { mode, ...scope } = useWorkbench().feed?.source ?? {};
        const queue = mode === 'sentence' ? 'word' : 'sentence';
        return router.push({ query: { ...(mode !== 'document' && scope), mode: queue } });
      },
    },
  },
  words: {
    addWord: { keys: ['a'], run: looking(addWord) },
    dictionary: { keys: ['Shift+a'], run: show('dictionary') },
    shortcuts: { keys: ['?'], run: show('shortcuts') },
  },
} satisfies Record<string, Record<string, Command>>;

export type CommandName = {
  [Group in keyof typeof GROUPS]: keyof (typeof GROUPS)[Group];
}[keyof typeof GROUPS];
export const COMMANDS = Object.assign({}, ...Object.values(GROUPS)) as Record<CommandName, Command>;

export const commandFor = (chord: string): Command | undefined =>
  Object.values(COMMANDS).find(({ keys }) => keys.includes(chord));

const CAPS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  Backspace: '⌫',
  Shift: '⇧',
  Mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl',
};

/** A chord as it is printed on the keys. */
export const capOf = (chord: string): string =>
  chord
    .split(/\+(?=.)/)
    .map((part) => CAPS[part] ?? (part.length === 1 ? part.toUpperCase() : part))
    .join(' ');
