export const STYLE = `
:root { --ink: #1d2b33; --soft: #55666f; --accent: #0b6873; --rule: #d9e2e5; --warn: #a13016; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 50rem; padding: 2.5rem 1.25rem; color: var(--ink);
  background: #fff; font: 16px/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; padding-bottom: .75rem; border-bottom: 4px solid var(--accent);
  font: 700 2.2rem/1.2 Georgia, serif; }
h2 { margin: 2.2rem 0 .6rem; color: var(--accent); font-size: 1rem; letter-spacing: .07em;
  text-transform: uppercase; }
h3 { margin: 1.5rem 0 .4rem; padding-top: .8rem; border-top: 1px solid var(--rule);
  font: 700 1.15rem/1.3 Georgia, serif; }
h2 + h3 { margin-top: 0; }
p { margin: .5rem 0; }
a { color: var(--accent); }
ul { margin: .4rem 0; padding-inline-start: 1.1rem; }
li { margin: .4rem 0; }
li::marker { color: var(--accent); }
li ul { font-size: .92rem; }
.detail { display: block; color: var(--soft); font-size: .92rem; }
.aside { padding: .25rem .7rem; border-radius: 4px; background: #f7f3e6; font-size: .9rem; }
.mark { padding: .1rem .5rem; border-radius: 1rem; background: #e6f0f1; color: var(--ink);
  font: 500 .75rem system-ui, sans-serif; white-space: nowrap; vertical-align: middle; }
.warning { margin-top: 1.5rem; padding: .8rem 1rem; border-inline-start: 4px solid var(--warn);
  background: #fdf1ed; }
.warning h2 { margin-top: 0; color: var(--warn); }
.small { color: var(--soft); font-size: .85rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .45rem .5rem; border-bottom: 1px solid var(--rule); text-align: start;
  vertical-align: top; }
tr > :last-child { text-align: end; white-space: nowrap; font-variant-numeric: tabular-nums; }
tbody td:nth-child(2) { color: var(--soft); font-size: .92rem; }
tfoot { font-weight: 700; }
@page { margin: 18mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 11pt; }
  h2, h3, .aside { break-after: avoid; }
  li, table, .warning { break-inside: avoid; }
  .small a::after { content: " " attr(href); }
}
`;
