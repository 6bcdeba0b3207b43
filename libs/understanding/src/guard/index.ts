export { guardByModel } from "./by-model.ts";
export { guardByRules } from "./by-rules.ts";
export { refusalFor, type GuardOptions } from "./verdicts.ts";
