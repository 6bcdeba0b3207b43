export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** English grammar words. No place's name starts or ends with one, "The Hague" apart. */
export const FUNCTION_WORDS = setOf(`
  a about across after all along also am an and any anywhere are around as at be because been before
  between both but by can could did do does during each either etc every everywhere for from had has
  have he her here him his how i i'd i'll i'm i've if in including instead into is it it's its just
  let let's maybe me might more most much must my near next no nor not of off ok okay on only onto
  or our out over per please plus she should so some somewhere than that the their them then there
  these they this those through till to too towards under until up us very via was we we'd we'll
  we're we've were what what's when where which while who why will with within without would yes you
  your don't can't won't isn't someplace something anything rather
`);

/** Words of travel requests that never stand for a place, though a town may bear the name. */
export const COMMON_WORDS = setOf(`
  abroad accommodation activities add adult adults adventure advice again air airport airports alone
  anniversary apartment april area arrange arrive art august autumn avoid away baby back backpacking
  bar bars base based beach beaches bed begin best big bike birthday boat book booking boss break
  breakfast bring budget bus business buy call car cars castle center centre change cheap cheaper
  check child children choose christmas church cities city class client climate coast coffee cold
  college come comfort compare conference cool cost costs country countryside couple cover create
  cruise culture dad date dates day days deal deals december depart departing desert destination
  destinations dinner dive diving dog downtown drink drive drop early easter easy eat economy end
  english enjoy escape evening exceed experience explore fair fall family far february feel festival
  few find first fit flight flights fly flying food forecast forest free friday friend friends fun
  garden get getaway give go goes going golf good got great group guide happy head hello help hey hi
  high hike hiking hill hills history holiday holidays home honeymoon hope hoping hostel hot hotel
  hotels house husband ideally ideas include inn island islands itinerary january job journey july
  june keep kid kids know lake lakes land last late learn leave leaving leg less life light like
  little live local long look looking love low lunch luxury make man many march marina market
  markets max may media meet meeting metro mid mine mission mom monday money month morning mountain
  mountains move mum museum museums music nature need new night nightlife nights normal november now
  ocean october office old one ones open option options organise organize overseas pace pack packing
  paradise parents park parks part partner party pass passport pay people person photography place
  places plan plane planning plans play police pool port possible prefer price prices put quick
  quiet rain read ready real relax remove rent replace resort rest restaurant restaurants return
  ride river road romantic room rooms round route run safari safe sale same sand saturday save say
  schedule school sea season see send september set shop shopping short show side sights sightseeing
  ski skiing skip sleep slow small snow solo son soon spa spend spring star start starting station
  stay staying stop stops street study style suggest summer sun sunday sunny sunrise sunset sure
  surf surprise swap swim switch take taste taxi tea team tell temple temples thank thanks think
  three thursday ticket tickets time tips today tomorrow top total tour tourist tours town train
  travel traveler travelers traveling traveller travellers travelling trek trip trips try tuesday
  two university use vacation valley view villa village visa visit visiting walk want warm water way
  weather wedding wednesday week weekend welcome well wife wine winter wish work world year young
`);

/** Everyday words that are also places people do go to. They need a cue or a capital. */
export const TOWN_WORDS = setOf(`
  banks bath bend boulder buffalo canning chad cork darwin derby eagle eugene flint hull hue
  independence jasper jersey lens liberty male man mobile nancy nice orange page pest providence
  reading reunion rugby rye sandwich split superior sydney tequila victoria wells
`);

/** Words that narrow a place without changing which it is: "northern Italy", "Jeju Island". */
export const AREA_WORDS = setOf(`
  area beautiful central city coast coastal county downtown east eastern greater historic island
  islands lovely mainland metropolitan north northern old province region rural south southern state
  sunny town west western
`);

/** Small words inside names: "Rio de Janeiro", "Tower of London". */
export const NAME_PARTICLES = setOf(
  "al am da de del della der di do du el en la le les of sur upon y",
);

export const LODGING_WORDS = setOf(`
  apartments guesthouse hostel hotel inn lodge motel residence resort ryokan suites villa
`);

/** A name with one of these is a sight, a stay or a firm, even when a place's name is in it. */
export const LANDMARK_WORDS = setOf(`
  ${[...LODGING_WORDS].join(" ")} abbey air airlines airways aquarium arena basilica bridge castle
  cathedral center centre church club concert district eye festival fort gallery garden gardens gate
  hall house hub library mall market memorial monument mosque museum opera palace park plaza
  restaurant shrine square stadium street studios temple theater theatre tower university wall zoo
`);
