// The forms that a mark's value takes.
import { Unfounded } from "./evidence.ts";

const LONGEST_NAME = 100;

export function malformed(): never {
  throw new Unfounded("The planner's reading of these words is not in a form that can be checked.");
}

export function choice<Option extends string>(value: string, options: readonly Option[]): Option {
  const written = value.trim().toLowerCase().replace(/[ -]/g, "_");
  return options.find((option) => written.startsWith(option.replace("-", "_"))) ?? malformed();
}

export function label(value: string): string {
  const isName = value.trim() !== "" && value.length <= LONGEST_NAME;
  const hasFigureOrLink = /\d{3}|:\/\//.test(value);
  return isName && !hasFigureOrLink ? value.trim() : malformed();
}

export const itemsIn = (value: string): string[] => value.split(/, | and /);

export const numbersIn = (value: string): number[] =>
  (value.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

export const signOf = (value: string): number => (value.trim().startsWith("-") ? -1 : 1);

/** "Rome: 3 nights" is what it is about, and what is said of that. */
export function split(value: string): [subject: string, rest: string] {
  const at = value.search(/:(?!\d\d)/);
  return at < 0 ? [value.trim(), ""] : [value.slice(0, at).trim(), value.slice(at + 1).trim()];
}
