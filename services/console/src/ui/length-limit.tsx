/** As the API counts: trimmed, and by character, where `length` would count an emoji twice. */
const lengthOf = (text: string) => Array.from(text.trim()).length;

export const isOver = (text: string, limit: number) => lengthOf(text) > limit;

/** Used in place of `maxLength`, which would silently cut what is pasted. */
export function LengthLimit({ text, limit }: { text: string; limit: number }) {
  if (!isOver(text, limit)) return null;
  const count = (characters: number) => characters.toLocaleString("en");
  return (
    <p className="field-error" role="alert">
      That is {count(lengthOf(text))} characters, and the limit is {count(limit)}.
    </p>
  );
}
