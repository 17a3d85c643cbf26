/** Each ASCII letter, digit and symbol becomes one of full width, so offsets stay as they are. */
export const widened = (text: string): string =>
  text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
