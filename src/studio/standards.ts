import type { Standard } from '../text/corpus.ts';
import type { Message } from '../text/message.ts';

const EXAMPLES: Record<Standard, Message> = {
  juman: { en: 'the JUMAN word standard (書いた)', ja: 'JUMAN（書いた）' },
  unidic: { en: 'the UniDic word standard (書い|た)', ja: 'UniDic（書い|た）' },
  custom: { en: 'a word standard other than JUMAN and UniDic', ja: 'JUMAN・UniDic 以外' },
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
      en: `${subject.en} follows ${EXAMPLES[other].en}, and this project ${EXAMPLES[project].en}. Words are not converted.`,
      ja: `${subject.ja}の単語基準は ${EXAMPLES[other].ja}、このプロジェクトは ${EXAMPLES[project].ja}です。区切り方は変換されません。`,
    },
  ];
}
