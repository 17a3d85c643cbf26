import { EventEmitter } from 'node:events';
import { isMainThread } from 'node:worker_threads';
import { printError } from '../../terminal.ts';
import { forCommandLine, type Message } from '../../text/message.ts';

/** What happened to a project's file, for whoever has a screen to show it on. */
export const fileNotices = new EventEmitter<{ notice: [Message] }>().setMaxListeners(0);

export function tell(notice: Message): void {
  printError(forCommandLine(notice));
  fileNotices.emit('notice', notice);
}

const RECOVERED = /-recovered(-\d+)?\.kireme$/;

export function tellOfMove(from: string, to: string): void {
  // The main thread has a connection too.
  if (!isMainThread) return;
  const notice = RECOVERED.test(to)
    ? {
        en: `${from} was deleted, replaced or moved away while it was open. All of its work is in the recovery copy ${to}.`,
        ja: `${from} は、開いている間に削除、置き換え、または移動されました。作業内容はすべて復旧用のコピー ${to} にあります。`,
      }
    : {
        en: `${from} was moved to ${to} while it was open. All of its work is there.`,
        ja: `${from} は、開いている間に ${to} へ移動されました。作業内容はすべて移動先にあります。`,
      };
  tell(notice);
}
