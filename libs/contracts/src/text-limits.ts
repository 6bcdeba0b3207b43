import { z } from "zod";

/** Text with its ligatures, signs and arrows written out, as the planner reads it. */
export function spellOut(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[→⇒➔]|[-=]>/gu, " to ");
}

export const fitsSpeltOut = (text: string, maxLength: number) =>
  Array.from(spellOut(text)).length <= maxLength;

export const overOnceSpeltOut = (maxLength: number) =>
  `is over the limit of ${maxLength} characters once its ligatures and signs are written out`;

/**
 * Holds text that will be normalised to its limit in both forms, since one character can unfold
 * into eighteen. Only for input: what is stored already must stay readable.
 */
export function withinLimit(maxLength: number, schema = z.string()) {
  return schema
    .max(maxLength, { error: `is over the limit of ${maxLength} characters`, abort: true })
    .refine((text) => fitsSpeltOut(text, maxLength), overOnceSpeltOut(maxLength));
}
