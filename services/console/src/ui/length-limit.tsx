export const isOver = (text: string, limit: number) => text.trim().length > limit;

/** Used in place of `maxLength`, which would silently cut what is pasted. */
export function LengthLimit({ text, limit }: { text: string; limit: number }) {
  if (!isOver(text, limit)) return null;
  const count = (characters: number) => characters.toLocaleString("en");
  return (
    <p className="field-error" role="alert">
      That is {count(text.trim().length)} characters, and the limit is {count(limit)}.
    </p>
  );
}
