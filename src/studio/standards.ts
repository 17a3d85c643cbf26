import type { Standard } from '../text/corpus.ts';
import type { Message } from '../text/message.ts';

const EXAMPLES: Record<Standard, string> = {
  juman: 'JUMAN (書いた)',
  unidic: 'UniDic (書い|た)',
  custom: 'custom',
};

/** Points out that a file, format or model follows another word standard than the project. Empty if not. */
export function standardMismatch(
  project: Standard,
  other: Standard | undefined,
  subject: Message,
): Message[] {
  if (!other || other === project) return [];
  return [
    {
      en: `${subject.en} follows the ${EXAMPLES[other]} word standard, and this project the ${EXAMPLES[project]} one. Words are not converted.`,
      ja: `${subject.ja}の単語基準は ${EXAMPLES[other]}、このプロジェクトは ${EXAMPLES[project]} です。単語の切り方は変換されません。`,
    },
  ];
}
