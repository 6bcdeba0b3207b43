// A choice as an integer program, which `yalps` solves. Nothing here knows of travel.
import { sum } from "@tripmate/travel/sum";
import { solve, type Constraint } from "yalps";

/** Something that is taken or left. */
export interface Variable {
  /** What taking it adds to each named constraint. */
  terms: [constraint: string, amount: number][];
  /**
   * Variables of one family can stand in for each other, and a solution needs no more than the
   * best `size` of them. Without one, only variables with the same terms can.
   */
  family?: { name: string; size: number };
  /** Set where an assignment comes out whole by itself, which spares the solver much branching. */
  wholeByItself?: boolean;
}

export interface Program<Own extends Variable> {
  variables: readonly Own[];
  constraints: ReadonlyMap<string, Constraint>;
}

export type Measure<Own> = (variable: Own) => number;

export interface Goal<Own> {
  least: Measure<Own>;
  ceilings?: { of: Measure<Own>; most: number }[];
  /** Which variables must be whole, if not just those that are not so by themselves. */
  whole?: "all" | "none";
  /** The share by which the result may miss the optimum. The search is then also cut short. */
  tolerance?: number;
}

/** Each variable that is taken, with how much of it: less than 1 only under a ceiling. */
export type Shares<Own> = Map<Own, number>;

const OBJECTIVE = "objective";
const ROUNDING = 1e-6;
const HASTY_BRANCHES = 80;
const LIMITS = { maxIterations: 4000, maxPivots: 50_000 };

interface Scored<Own> {
  variable: Own;
  scores: number[];
}

/** Leaves out each member that as many others as the family's size match or beat by every measure. */
function bestOf<Own extends Variable>(family: Scored<Own>[]): Scored<Own>[] {
  const size = family[0]?.variable.family?.size ?? 1;
  if (family.length <= size) return family;
  const kept: Scored<Own>[] = [];
  for (const member of family.sort((a, b) => sum(a.scores) - sum(b.scores))) {
    const rivals = kept.filter(({ scores }) =>
      scores.every((score, at) => score <= (member.scores[at] ?? 0)),
    );
    if (rivals.length < size) kept.push(member);
    else if (member.scores.length === 1) break;
  }
  return kept;
}

function contenders<Own extends Variable>(variables: readonly Own[], measures: Measure<Own>[]) {
  const families = new Map<string, Scored<Own>[]>();
  for (const variable of variables) {
    const name = variable.family?.name ?? familyByTerms(variable);
    const scored = { variable, scores: measures.map((measure) => measure(variable)) };
    const family = families.get(name);
    if (family) family.push(scored);
    else families.set(name, [scored]);
  }
  return [...families.values()].flatMap(bestOf);
}

/** Kept on the variable, since a program is solved several times. */
function familyByTerms(variable: Variable): string {
  variable.family = { name: variable.terms.join(), size: 1 };
  return variable.family.name;
}

/** Null if nothing satisfies the constraints, or nothing was found within the solver's limits. */
export function optimise<Own extends Variable>(
  { variables, constraints }: Program<Own>,
  { least, ceilings = [], whole, tolerance }: Goal<Own>,
): Shares<Own> | null {
  const names = [OBJECTIVE, ...ceilings.map((_, at) => `ceiling ${at}`)];
  const kept = contenders(variables, [least, ...ceilings.map(({ of }) => of)]);
  const used = new Set<string>();
  for (const { variable } of kept) for (const [name] of variable.terms) used.add(name);
  const solution = solve<Own>(
    {
      direction: "minimize",
      objective: OBJECTIVE,
      constraints: [
        ...[...constraints].filter(([name, { min, equal }]) => used.has(name) || (min ?? equal)),
        ...ceilings.map(({ most }, at) => [`ceiling ${at}`, { max: most + ROUNDING }] as const),
      ],
      variables: kept.map(({ variable, scores }) => {
        const measured = names.map((name, at): Variable["terms"][number] => [
          name,
          scores[at] ?? 0,
        ]);
        return [variable, variable.terms.concat(measured)] as const;
      }),
      integers: kept
        .map(({ variable }) => variable)
        .filter((one) => (whole ? whole === "all" : !one.wholeByItself)),
    },
    tolerance ? { ...LIMITS, tolerance, maxIterations: HASTY_BRANCHES } : LIMITS,
  );
  return Number.isFinite(solution.result) ? new Map(solution.variables) : null;
}

export function takenIn<Own>(shares: Shares<Own>): Own[] {
  return [...shares].filter(([, share]) => share > 0.5).map(([variable]) => variable);
}

export const isWhole = <Own>(shares: Shares<Own>): boolean =>
  [...shares.values()].every((share) => Math.abs(share - Math.round(share)) < 1e-4);
