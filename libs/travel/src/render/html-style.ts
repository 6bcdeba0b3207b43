import { HARDEST_SURFACES, paletteOf } from "./colours.ts";

/** Sizes are in em and every rule is under `.sheet`, so that it looks the same inside another page. */
const RULES = `
.sheet { --page: #fff; --ink: #1c2329; --soft: #535e67; --rule: #dadee2;
  --tint: ${HARDEST_SURFACES.light}; --warn: #9c2f15; --warn-tint: #fdf4f1;
  --accent: var(--light-accent); color: var(--ink); background: var(--page);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; print-color-adjust: exact;
  container-type: inline-size; }
@media screen and (prefers-color-scheme: dark) {
  .sheet { --page: #15181b; --ink: #e8ebed; --soft: #a9b2ba; --rule: #343a40;
    --tint: ${HARDEST_SURFACES.dark}; --warn: #ffa48f; --warn-tint: #2c1c18;
    --accent: var(--dark-accent); color-scheme: dark; }
}
.sheet * { box-sizing: border-box; }
.masthead, .content { padding-inline: max(1.1em, (100% - 46em) / 2); }
.masthead { display: flex; flex-wrap: wrap; align-items: center; gap: .5em .9em; padding-block: .9em;
  background: var(--brand); color: var(--on-brand); }
.masthead:empty { padding-block: .25em; }
.masthead img { max-width: min(14em, 100%); height: 3.2em; padding: .35em; border-radius: .4em;
  background: #fff; object-fit: contain; }
.masthead strong { font-size: 1.15em; font-weight: 650; }
.content { padding-block: 1.8em 2.5em; }
h1 { margin: 0 0 .4em; font: 700 clamp(1.6em, 6cqi, 2.2em)/1.2 Georgia, serif; }
h2 { margin: 2em 0 .6em; padding-bottom: .3em; border-bottom: 2px solid var(--accent);
  color: var(--accent); font-size: 1.15em; }
h3 { margin: 0 0 .4em; font: 700 1.1em/1.3 Georgia, serif; }
p { margin: .5em 0; }
a { color: var(--accent); }
ul { margin: .4em 0; padding-inline-start: 1.1em; }
li { margin: .45em 0; }
li::marker { color: var(--accent); }
li ul { font-size: .92em; }
.caveat { color: var(--soft); }
.detail { display: block; color: var(--soft); font-size: .92em; }
.aside { padding: .3em .7em; border-radius: .3em; background: var(--tint); font-size: .92em; }
.mark { display: inline-block; padding: .1em .6em; border-radius: 1em; background: var(--tint);
  color: var(--ink); font: 500 12px/1.5 system-ui, sans-serif; vertical-align: middle; }
.day { padding-block: .9em .5em; }
.day + .day { border-top: 1px solid var(--rule); }
.day ul { padding: 0; list-style: none; }
.day li { display: grid; grid-template-columns: 6.4em minmax(0, 1fr); column-gap: .6em; }
.day li > strong { color: var(--accent); font-size: .92em; line-height: 1.63;
  font-variant-numeric: tabular-nums; }
.day li > div { grid-column: 2; }
@container (max-width: 28em) {
  .day li, .day li > strong { display: block; }
  .day li { margin-block: .7em; }
}
.warning { margin-top: 1.4em; padding: .8em 1em; border-inline-start: 4px solid var(--warn);
  background: var(--warn-tint); --accent: var(--warn); }
.warning h2 { margin-top: 0; padding: 0; border: 0; }
.small ul { color: var(--soft); font-size: .88em; }
table { width: 100%; border-collapse: collapse; overflow-wrap: break-word; }
th, td { padding: .45em .4em; border-bottom: 1px solid var(--rule); text-align: start;
  vertical-align: baseline; }
tr > :last-child { text-align: end; white-space: nowrap; font-variant-numeric: tabular-nums; }
tbody td:nth-child(2) { color: var(--soft); font-size: .92em; overflow-wrap: anywhere; }
tfoot { font-weight: 700; }
.offer { display: flex; flex-wrap: wrap; align-items: end; gap: .6em; margin-top: 1em; }
.offer label { display: grid; gap: .2em; font-size: .92em; }
.offer :is(input, button) { min-height: 44px; padding: 0 .9em; border: 1px solid var(--accent);
  border-radius: .5em; background: var(--page); color: var(--ink); font: 16px system-ui, sans-serif; }
.offer button { color: var(--accent); font-weight: 600; cursor: pointer; }
@media print {
  .sheet { font-size: 10.5pt; container-type: normal; }
  h1 { font-size: 2.1em; }
  .content { padding: 1.5em 0 0; }
  .masthead { padding-inline: 1em; }
  h2, h3, .aside { break-after: avoid; }
  li, table, .day, .warning { break-inside: avoid; }
  .small a::after { content: " " attr(href); }
  .offer { display: none; }
}
`;

/** For the document that holds nothing but the sheet. */
export const PAGE_STYLE = `
body { margin: 0; }
@media screen { .sheet { min-height: 100vh; } }
@page { margin: 16mm; @bottom-center { content: counter(page); font: 9pt system-ui, sans-serif; } }
`;

export function sheetStyle(colour: string | null): string {
  const { brand, onBrand, lightAccent, darkAccent } = paletteOf(colour);
  return `
.sheet { --brand: ${brand}; --on-brand: ${onBrand};
  --light-accent: ${lightAccent}; --dark-accent: ${darkAccent}; }${RULES}`;
}
