/** As the API counts: trimmed, and by character, where `length` would count an emoji twice. */
const lengthOf = (text: string) => Array.from(text.trim()).length;

export const isOver = (text: string, limit: number) => lengthOf(text) > limit;

/** Said in place of setting `maxLength`, which would silently cut what is pasted. */
export function lengthFaultOf(text: string, limit: number): string | null {
  if (!isOver(text, limit)) return null;
  const count = (characters: number) => characters.toLocaleString("en");
  return `That is ${count(lengthOf(text))} characters, and the limit is ${count(limit)}.`;
}

export function LengthLimit({ text, limit }: { text: string; limit: number }) {
  const fault = lengthFaultOf(text, limit);
  if (!fault) return null;
  return (
    <p className="field-error" role="alert">
      {fault}
    </p>
  );
}
