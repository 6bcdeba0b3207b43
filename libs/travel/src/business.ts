import { anyOf, pattern } from "./parse/text.ts";

export const WORK = anyOf(String.raw`
  business(?![ -]class)(?: trip| travel)?, work trip, for work, on work, (?:client|customer|supplier|site)s?(?: visit)?,
  conference, congress, convention, meetings?, trade (?:show|fair), expo, off-?site, summit(?= in),
  workshop, interview, audit, training, seminar, presentation, pitch, kick-?off, keynote`);
const IS_WORK = pattern`^work$|\b${WORK}\b`;

/** A caller or a model may give a purpose in any words: "Conference", "work". */
export const isBusiness = (purpose: string): boolean => IS_WORK.test(purpose);
