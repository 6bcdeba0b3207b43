/** Invented pages in Wikivoyage's markup. */
export const PAGES: Record<string, string> = {
  Tokyo: `The '''Kite Museum''' is a favourite.
==Districts==
{{Regionlist
| region1name=[[Tokyo/Asakusa|Asakusa]]
| region1description=Ferries go to [[Yokohama]].
| region2name=West
| region2items=[[Tokyo/Shibuya|Shibuya]], [[Tokyo/Unwritten|Unwritten]]
}}
==Stay safe==
Carry a '''torch''' in case of [[earthquakes]].

A second paragraph.
{{geo|35.68|139.76}}
{{IsPartOf|Japan}}`,

  "Tokyo/Asakusa": `==See==
* {{see | name=Corner Shrine | content=Small. }}
* {{see | name=Sensōji | lat=35.7148 | long=139.7967 | url=https://sensoji.example/
| content=A temple near the [[Sumida River|river]]. }}
===Museums===
* {{See | name=Kite Museum | url=javascript:alert(1) | content=Paper <b>kites</b>. }}
==Do==
===Festivals===
* {{do | name=Lantern Night | content=Once a year. }}
==Sleep==
===Budget===
* {{sleep | name=Reed Hostel | price=Dorm {{JPY|3,000}}, double {{JPY|8,000}} }}
===Splurge===
* {{sleep | name=Heron Palace | price=From ¥60,000 | url=https://heron.example }}`,

  "Tokyo/Shibuya": `==Districts==
* [[Tokyo/Shibuya/Harajuku]]
==See==
* {{listing | type=see | name=Meiji Jingū | wikipedia=Meiji Shrine | content=In a wood. }}
* {{see | name=The Kite Museum | content=Listed twice. }}
==Sleep==
===Mid-range===
* {{listing | name=Hotel Maple | price=¥14000 }}`,
  "Tokyo/Shibuya/Harajuku": "==See==\n* {{see | name=Button Gallery }}",
  Yokohama: "==See==\n* {{see | name=Harbour Wheel }}",

  Athens: "==See==\n* {{see | name=Acropolis Museum | content=Indoors. }}\n{{geo|37.98|23.73}}",

  Rome: "==See==\n{{gaps}}\n{{geo|41.9|12.5}}",

  Paris: `==See==
* {{see | name=Musée du Louvre | content=Large. }}
{{geo|48.86|2.35}} {{IsPartOf|Île-de-France}}`,
  "Île-de-France": "{{IsPartOf|France}}",
  "Paris (disambiguation)": `* [[Paris]], in [[France]]
* [[Paris (Ontario)]]
* [[Paris (Tennessee)]]
* [[Paris (Texas)]]
{{disamb}}`,
  "Paris (Ontario)":
    "==See==\n* {{see | name=Cobble Mill }}\n{{geo|43.2|-80.4}}{{IsPartOf|Canada}}",
  "Paris (Tennessee)":
    "==See==\n* {{see | name=Catfish Hall }}\n{{geo|36.3|-88.3}}{{IsPartOf|Tennessee}}",
  "Paris (Texas)": "==See==\n* {{see | name=Hatted Tower }}\n{{geo|33.7|-95.6}}{{IsPartOf|Texas}}",
  Tennessee: "{{IsPartOf|United_States_of_America}}",
  Texas: "{{IsPartOf|United States of America}}",
  Springfield: "* [[Springfield (Illinois)]]\n* [[Springfield (Oregon)]]\n{{Disambiguation}}",

  "Isle Verte": "#REDIRECT [[Green Island]]",
  "Green Island": `==Cities==
* {{marker|type=city|name=[[Port Fern]]}} — ferries to [[Yokohama]]
{{IsPartOf|Portugal}}`,
  "Port Fern": `==See==
* {{see | name=Old Lighthouse }}
==Sleep==
* {{sleep | name=Casa Feto | price={{EUR|80}} }}`,
  "User:Someone": "==See==\n* {{see | name=Private Draft }}",
};
