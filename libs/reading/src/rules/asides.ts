// The parts of a text that ask nothing of this trip: the trappings of a mail, and talk of other times.
import { yearOf } from "@tripmate/travel/calendar";
import { anyOf, findAll, pattern, type Span } from "@tripmate/travel/parse/text";
import { spanOf, type Clause, type Sheet } from "../sheet.ts";

const SIGN_OFF =
  anyOf(`(?:(?:kind|best|warm|many|with) )?(?:regards|wishes|thanks), thank you, cheers, best,
  (?:yours )?sincerely, yours(?: \\w+)?, rgds, br, thx, all the best, thanks (?:so much|in advance|a lot)`);
const OWN_LINE_SIGNATURE = pattern`(?<=\n)(?:${SIGN_OFF}[,.!]? ?(?:[\p{L}.]+ ?){0,2}(?=\n|$)|-- ?(?=\n)|sent from my )[^]*?(?=\np\.?s\b|$)`;
const INLINE_SIGNATURE = pattern`(?<=[.!?] )(?:(?:(?:kind|best|warm) )?regards|sincerely|best wishes|sent from my|(?:thanks|cheers),(?! (?:and|but|we|i|also|please|can|could|just|make|add|now)\b)(?![^]*\d+ (?:day|night)))[^]{0,200}$`;
const EARLIER_MAIL = pattern`(?<=\n)(?:>[^\n]*|(?:on [^\n]{5,120} wrote:|-+ ?original message)[^]*)`;
const MAIL_HEADER = pattern`(?<=^|\n)(?:(?:from|to|cc|bcc):[^\n]{0,200}@|sent:|subject: ?(?:re|fwd?):|-+ ?forwarded)[^\n]*`;
const REFERENCE = pattern`\b(?:project|wbs|tr|po|ref(?:erence)?|cost cent(?:re|er)|invoice|order|ticket|employee|code|tel|phone|mobile)\b(?: (?:no|number|id|code))?[.:# ]{1,3}[\w+-]*\d[\w/-]*|\bproject \p{L}+|\S{1,64}@\S{1,100}|https?://\S+`;

const OTHER_TIME =
  anyOf(`last (?:year|time|summer|winter|spring|autumn|month|trip|holiday|vacation|visit|christmas|easter),
  ago, previous(?:ly)?, already visited, years? (?:back|before), used to, been before, as a (?:kid|child|student), back in (?:the|\\d+)`);
const PAST_VERB =
  anyOf(String.raw`went, visited, did(?! you| i say)(?:n't)?, loved, adored, hated, enjoyed, spent, stayed, flew, (?<!(?:'s|is|are|all|already|fully) )paid, toured,
  lived, studied, grew up, born, cost (?:us|me), got back, came back, just (?:back|returned) from, you (?:planned|arranged|organi[sz]ed), (?:originally|initially|at first) \w+,  had(?! better| in mind| a think),
  (?:was|were)(?! (?:thinking|hoping|wondering|planning|looking|after)), (?<!(?:never|not|n't|ever) )been (?:to|there|up),
  already (?:\w+ )?(?:been|done|seen|know), (?:'ve|have) (?:done|seen)`);
const HEARSAY =
  anyOf(`recommend(?:ed|s), (?:is|was|got) cancell?ed, suggest(?:ed|s), says?(?= \\w+ is), said, raves?, keeps? (?:telling|saying|pushing|going on),
  considered, thought (?:about|of), looked at, ruled out, wanted(?= \\w+ but), swears by, fell through`);
const PERMITS_A_CHANGE = pattern`\b(?:happy|fine|ok(?:ay)?|mind|can (?:change|connect|stop|go)|acceptable|if need|no problem|expect)\b`;
const CHANGES_PLANES = pattern`\b(?:chang\w+ (?:planes?|in|at)|layovers?|stop-?overs?|connect\w+|transit\w*|via)\b`;
const IS_PAST = pattern`\b(?:${OTHER_TIME}|${PAST_VERB})\b`;
const IS_HEARSAY = pattern`\b${HEARSAY}\b`;
const LOOKS_AHEAD = pattern`(?:\b(?:want|wanna|need|(?:leave|take) it|skip|drop|remove|try|instead|would|please|plan|let's|hoping|booked|(?:paid|bought) for|this (?:time|year)|next|now)|'d (?:like|love))\b`;
const GOES_ON = pattern`^ ?(?:and |or |then )?(?:[\p{L}']+ ?){1,3}(?:and (?:[\p{L}']+ ?){1,3})?[,.:;)\n]*$`;
const TURNS = pattern`^ ?(?:but|so|anyway|however|from|to|for|in|solo)\b`;

function reasonToSetAside(clause: Clause, today: string): string | null {
  const { text } = clause;
  if (CHANGES_PLANES.test(text) && PERMITS_A_CHANGE.test(text)) {
    return "Changes of plane are left to the booking.";
  }
  if (IS_HEARSAY.test(text) && !/\b(?:so|please)\b/i.test(text)) {
    return "It is what was once suggested, and not what is asked for.";
  }
  const year = Number(/\bin (19\d\d|20\d\d)\b/i.exec(text)?.[1] ?? Infinity);
  return (IS_PAST.test(text) || year < yearOf(today)) && !LOOKS_AHEAD.test(text)
    ? "It is about another time."
    : null;
}

/** Sets each aside apart, and returns those in which a place may yet be the only clue to the trip. */
export function setAsidesApart(sheet: Sheet, today: string): Span[] {
  const trappings = [
    [EARLIER_MAIL, "It quotes an earlier mail."],
    [MAIL_HEADER, "It is a mail's header."],
    [OWN_LINE_SIGNATURE, "It is a signature."],
    [INLINE_SIGNATURE, "It is a signature."],
    [REFERENCE, "It is a reference or an address."],
  ] as const;
  for (const [phrase, reason] of trappings) {
    for (const match of findAll(sheet.rest(), phrase)) {
      sheet.state({ kind: "context", reason }, match);
    }
  }

  const asides: (Span & { reason: string; last: Clause })[] = [];
  for (const clause of sheet.clauses.filter((one) => one.words[0] && sheet.isFree(one.words[0]))) {
    const open = asides.at(-1);
    const follows = open?.end === clause.start && open.last.sentence === clause.sentence;
    // A list goes on in the same tense: "Last year we did Spain, Portugal and Italy".
    const listsMore =
      follows &&
      GOES_ON.test(clause.text) &&
      !TURNS.test(clause.text) &&
      !LOOKS_AHEAD.test(clause.text);
    const reason = listsMore ? open.reason : reasonToSetAside(clause, today);
    if (reason && follows) Object.assign(open, { end: clause.end, last: clause });
    else if (reason) asides.push({ ...spanOf(clause), reason, last: clause });
  }
  for (const { reason, ...span } of asides) sheet.state({ kind: "context", reason }, span);
  return asides;
}
