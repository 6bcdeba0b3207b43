// Model-written marks for the phrases that tests use. The stand-in knows these and nothing else.
type Entry = [phrase: string, kind: string, value: string];

const PLACES = [
  "Bangkok, TH",
  "Delhi, IN",
  "Dubai, AE",
  "Florence, IT",
  "France, FR",
  "Goa, IN",
  "New York, US",
  "Istanbul, TR",
  "Italy, IT",
  "Japan, JP",
  "Kyoto, JP",
  "Lisbon, PT",
  "London, GB",
  "Madrid, ES",
  "Mumbai, IN",
  "Paris, FR",
  "Porto, PT",
  "Prague, CZ",
  "Rome, IT",
  "Singapore, SG",
  "Spain, ES",
  "Thailand, TH",
  "Tokyo, JP",
];
const LENGTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 60];
const SUMS = [100, 300, 900, 3000, 5000];

export const PHRASEBOOK: Entry[] = [
  ...PLACES.flatMap((place): Entry[] => {
    const [name = ""] = place.split(",");
    return [
      [`from ${name}`, "origin", place],
      [name, "stop", place],
    ];
  }),
  ...LENGTHS.flatMap((days): Entry[] => [
    [`${days}-day`, "length", `${days} days`],
    [`${days} days`, "length", `${days} days`],
  ]),
  ...SUMS.map((sum): Entry => [`${sum} EUR`, "budget", `${sum} EUR`]),
  ["2 lakhs", "budget", "200000 INR"],
  ["4 lakhs", "budget", "400000 INR"],
  ["for two", "party", "2"],
  ["in May", "dates", "in May"],
  ["from 3 April", "dates", "3 April"],
  ["on a budget", "style", "budget"],
  ["more relaxed", "pace", "relaxed"],
  ["Stay at Hotel Azulejo", "hotel", "Hotel Azulejo"],
  ["Replace Hotel Azulejo", "avoid", "Hotel Azulejo"],
  ["with Hotel Miradouro", "hotel", "Hotel Miradouro"],
  ["nearer the river", "wish", "stay"],
  ["more time outdoors", "wish", "days"],
];
