// The kinds of food that people ask for by name.
import { anyOf, pattern } from "@tripmate/travel/parse/text";

/** These are food only where the sentence says so: an Italian holiday is no cuisine. */
export const PEOPLES = anyOf(`
  afghan, african, american, arabic, argentin(?:e|ian), asian, austrian, balinese, bangladeshi, basque, belgian, bengali,
  brazilian, british, burmese, cajun, cambodian, cantonese, caribbean, catalan, chinese, colombian, creole, cuban, czech,
  dutch, egyptian, english, ethiopian, filipino, french, georgian, german, greek, gujarati, hawaiian, hungarian, indian,
  indonesian, iranian, irish, israeli, italian, jamaican, japanese, korean, latin american, lebanese, malaysian,
  mediterranean, mexican, middle[ -]eastern, moroccan, nepal(?:i|ese), nigerian, nordic, pakistani, persian, peruvian,
  polish, portuguese, punjabi, russian, scandinavian, scottish, sichuan, sicilian, spanish, sri lankan, swedish, swiss,
  syrian, szechuan, taiwanese, thai, tibetan, turkish, tuscan, ukrainian, vietnamese`);

/** These are food wherever they stand. */
export const DISHES = anyOf(`
  barbecue, bbq, burgers?, curry, dim sum, kebabs?, noodles, pasta, pizzas?, ramen, seafood, steak, sushi, tacos, tex-mex`);
const IS_A_DISH = pattern`^${DISHES}$`;

/** "Indian food" is the cuisine "Indian". */
export function cuisineNamed(text: string): string {
  return text.trim().replace(/ (?:food|cuisine|restaurants?)$/i, "");
}

/** What an `avoid` calls a cuisine. "Chinese" alone would rule out a Chinese garden too. */
export function foodOf(cuisine: string): string {
  return IS_A_DISH.test(cuisine) ? cuisine : `${cuisine} food`;
}

export const isFood = (avoided: string): boolean =>
  IS_A_DISH.test(avoided) || avoided.endsWith(" food");
