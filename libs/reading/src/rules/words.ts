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
  your don't can't won't isn't it's am been being than then ever yet both upon amp someplace something anything rather
`);

/** Words that frame a request and ask for nothing themselves. Left over, they are not worth a flag. */
export const FRAMING_WORDS = setOf(`
  able absolutely actually advance afternoon again ahead airport altogether amazing anyway appreciate
  appreciated approx approximately arrange arrival arrive arriving asap available away awesome back
  base based beautiful begin beginning best better big bit book booking break brilliant bring bringing
  budget build can cap ceiling change chance check cheers choice cities city classic come coming
  complete confirm cool cost could country couple cover covering create currently date dates day days
  dear decent definitely depart departing departs departure design destination destinations detailed
  details discover doing done down draft dream dreaming duration else end ending enjoy enough entire escape
  etc even everyone everything exactly excited experience explore exploring fancy fantastic far
  favourite few fill final finally find fine finish finishing first fit flight flights fly flying focus
  followed following friendly full fun get getaway getting give given glad go goes going gonna good got
  grateful great group guess guide guys happy having head heading hello help hey hi highlights hiya
  holiday holidays home hope hopefully hoping hotel hotels idea ideal ideally ideas if im include included
  includes inclusive interested interests it'd it'll itinerary ive journey keen keep kind kindly know
  land landing last leave leaving length let's lets level like liked likes limit little live living
  located long look looking looks lot lots love loved lovely loves made main mainly make many max
  maximum mind mostly need needed needs nice night nights note notes number obviously off one organise
  organising organize organizing origin otherwise outbound overall own party people perfect perfectly perhaps person
  pick place places plan planned planning plans pls plz point possible possibly pp prefer preferably
  preference preferences prepare pretty priority probably proper provide put putting quick quite re ready really
  recommend recommendations regards request require required rest return returning right roughly round route
  run same say schedule see seeing send set setting short should show sights simple sites sorry sort sounds spend
  spending spots start starting starts stay staying stays still stop stops stuff subject suggest
  suggestions super sure take taking team thank thanks that's there's thing things think thinking thx
  time times today together top tops total tour touring travel traveler travelers traveling traveller
  travellers travelling trip try trying type use vacation very visit visiting wanna want wanted wanting
  wants way we've well whole wish wonderful wondering works wow yeah year you'd ones must
  accommodation accommodations lodging lodgings room rooms activities attractions highlight sketch map figure sorted leg
  between half each several around through across over anything everywhere somewhere morning evening
  able once while during where when who's whole package proposal options option booked reserve
  purpose reason style class pace pax guests passengers mode transport journeys tickets ticket ty cheers
  update instead only just still too enough really bump push move moving switch swap replace add
  extend shorten reduce increase raise lower cut drop remove new now us
  adults alone attendees bookings decided due exact forgot help honestly lets madam members myself news oh
  plenty preferred revise rough self sir straight stretch tbh sights spare squeeze tack throw afterwards
  knock shave trim shift postpone delay later earlier sooner longer shorter extra changes thoughts oops
  meant ought such match savings pay mistake notch deserves shifting
  advice aiming arranging assist collective guidance seeking shifted approve play real dividing divide though manage exactly suit suits second departure who's fwd fw hiya morning yours price wise spend spare save saved saving left leaves ish
  prioritise absolute essential non negotiable obviously unmissable miss bucket list wishlist dying
  remainder remaining whatever partly divided fitting single visitors taking took towards there'll
  ourselves folks mate planner assistant create drafting generate suggest propose write craft design
  typical standard normal regular usual general overview outline basic easy good decent beginner
  celebrate celebrating treat trips getting gone went weekend week weeks month months wanting headed
  fancying considering eager set setting off ending round-trip roundtrip returns direct outward
`);

/** These are grammar, but a clause is misread if one is lost. */
export const NEGATIONS = setOf("no not nor don't can't won't isn't without never nothing");

/** Words that never stand for a place, though a town may bear the name. */
export const NEVER_A_PLACE = setOf(`
  jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat
  adult adults april august beach christmas church coast december easter family february friday
  january july june march may monday november october saturday september summer sunday thursday
  tuesday wednesday week weekend winter spring autumn fall kids wife husband mum mom dad two three
  art bar food market museum park temple train wine paradise sun ski spa golf university man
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
  canal falls pyramids restaurant shrine square stadium street studios temple theater theatre tower university wall zoo
`);
