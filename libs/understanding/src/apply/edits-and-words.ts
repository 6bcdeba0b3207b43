// Where an edit and words contradict each other without having one key.
import type { Requirement } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { mentions } from "@tripmate/travel/names";

/** Words may give a part of a sight's name, or more than its name. */
const wordsMean = (words: string, name: string) =>
  !isKind(words) && (mentions(name, words) || mentions(words, name));

const emptiesDay = (one: Requirement, day: number | null) =>
  one.kind === "light_day" && one.hours === 0 && one.day === day;

export function editEndsWords(edit: Requirement, words: Requirement): boolean {
  if (edit.kind !== "sight" && edit.kind !== "avoid") return false;
  if (words.kind === "sight") return wordsMean(words.name, edit.name);
  return edit.kind === "sight" && emptiesDay(words, edit.day);
}

export function wordsEndEdit(words: Requirement, edit: Requirement): boolean {
  switch (edit.kind) {
    case "journey":
      return words.kind === "mode" && !words.local && words.wanted !== (words.mode === edit.way);
    case "stay":
      return words.kind === "hotel_class" || words.kind === "room_type";
    case "sight":
      return words.kind === "sight"
        ? wordsMean(words.name, edit.name)
        : emptiesDay(words, edit.day);
    case "avoid":
      return words.kind === "sight" && wordsMean(words.name, edit.name);
    default:
      return false;
  }
}
