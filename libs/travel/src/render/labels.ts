const LANGUAGES = ["en", "es", "fr", "de", "it", "pt", "ru", "hi", "ja", "zh", "ko", "ar"];

/** Model-written. Each row has one entry per language, in the order above. */
const TABLE = {
  stays:
    "Stays|Alojamiento|Hébergement|Unterkünfte|Alloggi|Alojamento|Проживание|ठहरना|宿泊|住宿|" +
    "숙소|الإقامة",
  unmet:
    "Not met|No cumplido|Non satisfait|Nicht erfüllt|Non soddisfatto|Não cumprido|Не выполнено|" +
    "पूरा नहीं हुआ|満たせていません|未满足|충족되지 않음|لم يتحقق",
  unread:
    "Not understood|No entendido|Non compris|Nicht verstanden|Non compreso|Não compreendido|" +
    "Не понято|समझ में नहीं आया|理解できませんでした|未能理解|이해하지 못함|لم يُفهم",
  unchecked:
    "Requested, but not checked|Pedido, pero sin comprobar|Demandé, mais non vérifié|" +
    "Gewünscht, aber nicht geprüft|Richiesto, ma non verificato|Pedido, mas não verificado|" +
    "Запрошено, но не проверено|माँगा गया, पर जाँचा नहीं गया|未確認のご要望|未核实的要求|" +
    "확인하지 못한 요청|مطلوب ولم يُتحقق منه",
  unverified:
    "unverified|sin verificar|non vérifié|ungeprüft|non verificato|não verificado|не проверено|" +
    "असत्यापित|未確認|未核实|미확인|غير مؤكد",
  estimate:
    "estimate|estimación|estimation|Schätzung|stima|estimativa|оценка|अनुमान|推定|估计|추정|تقدير",
  live: "live|en vivo|en direct|live|in tempo reale|ao vivo|онлайн|लाइव|最新|实时|실시간|مباشر",
  "built-in":
    "built-in|integrado|intégré|integriert|integrato|integrado|встроено|अंतर्निहित|内蔵|内置|" +
    "내장|مدمج",
  day: "Day #|Día #|Jour #|Tag #|Giorno #|Dia #|День #|दिन #|#日目|第#天|#일차|اليوم #",
  morning: "Morning|Mañana|Matin|Vormittag|Mattina|Manhã|Утро|सुबह|午前|上午|오전|صباحًا",
  afternoon:
    "Afternoon|Tarde|Après-midi|Nachmittag|Pomeriggio|Tarde|День|दोपहर|午後|下午|오후|بعد الظهر",
  evening: "Evening|Noche|Soir|Abend|Sera|Noite|Вечер|शाम|夜|晚上|저녁|مساءً",
  flight: "Flight|Vuelo|Vol|Flug|Volo|Voo|Перелёт|उड़ान|フライト|航班|항공편|رحلة جوية",
  ground: "Travel|Traslado|Trajet|Fahrt|Viaggio|Viagem|Переезд|यात्रा|移動|前往|이동|انتقال",
  arrive: "Arrival|Llegada|Arrivée|Ankunft|Arrivo|Chegada|Прибытие|आगमन|到着|抵达|도착|الوصول",
  depart: "Departure|Salida|Départ|Abreise|Partenza|Partida|Отъезд|प्रस्थान|出発|离开|출발|المغادرة",
  free:
    "Free time|Tiempo libre|Temps libre|Freie Zeit|Tempo libero|Tempo livre|Свободное время|" +
    "खाली समय|自由時間|自由活动|자유 시간|وقت حر",
  breakfast:
    "Breakfast|Desayuno|Petit déjeuner|Frühstück|Colazione|Pequeno-almoço|Завтрак|नाश्ता|朝食|早餐|아침 식사|الفطور",
  lunch:
    "Lunch|Almuerzo|Déjeuner|Mittagessen|Pranzo|Almoço|Обед|दोपहर का भोजन|昼食|午餐|점심 식사|الغداء",
  dinner: "Dinner|Cena|Dîner|Abendessen|Cena|Jantar|Ужин|रात का भोजन|夕食|晚餐|저녁 식사|العشاء",
  continued:
    "continued|continuación|suite|Fortsetzung|seguito|continuação|продолжение|जारी|続き|继续|계속|تتمة",
  work:
    "Work and meetings|Trabajo y reuniones|Travail et réunions|Arbeit und Termine|" +
    "Lavoro e riunioni|Trabalho e reuniões|Работа и встречи|काम और बैठकें|仕事・会議|工作与会议|" +
    "업무와 회의|عمل واجتماعات",
  area:
    "area to stay in|zona para alojarse|quartier où loger|Viertel zum Übernachten|" +
    "zona in cui alloggiare|zona para ficar|район для проживания|ठहरने का इलाका|宿泊エリア|" +
    "住宿区域|숙박 지역|منطقة للإقامة",
  typical: "typical|habitual|habituel|typisch|tipico|típico|обычно|सामान्य|平年|常年|평년|معتاد",
  forecast:
    "forecast|previsión|prévision|Vorhersage|previsione|previsão|прогноз|पूर्वानुमान|予報|预报|" +
    "예보|توقعات",
  current: "now|ahora|actuellement|jetzt|ora|agora|сейчас|अभी|現在|当前|현재|الآن",
  train: "Train|Tren|Train|Zug|Treno|Comboio|Поезд|ट्रेन|鉄道|火车|기차|قطار",
  bus: "Bus|Autobús|Bus|Bus|Autobus|Autocarro|Автобус|बस|バス|巴士|버스|حافلة",
  ferry: "Ferry|Ferri|Ferry|Fähre|Traghetto|Ferry|Паром|फ़ेरी|フェリー|渡轮|페리|عبّارة",
  taxi: "Taxi|Taxi|Taxi|Taxi|Taxi|Táxi|Такси|टैक्सी|タクシー|出租车|택시|سيارة أجرة",
  car: "Car|Coche|Voiture|Auto|Auto|Carro|Автомобиль|कार|車|汽车|자동차|سيارة",
  transfer:
    "# to get there|# para llegar|# de trajet|# Weg|# per arrivare|# para chegar|# в пути|" +
    "पहुँचने में #|移動#|路上#|이동 #|# للوصول",
  open: "Open #|Abierto #|Ouvert #|Geöffnet #|Aperto #|Aberto #|Открыто #|खुला #|営業 #|开放 #|영업 #|مفتوح #",
  perPerson:
    "# a person|# por persona|# par personne|# pro Person|# a persona|# por pessoa|# с человека|" +
    "# प्रति व्यक्ति|1人#|每人#|1인 #|# للشخص",
  perNight:
    "# a night|# por noche|# la nuit|# pro Nacht|# a notte|# por noite|# за ночь|# प्रति रात|" +
    "1泊#|每晚#|1박 #|# لليلة",
  withBreakfast:
    "with breakfast|con desayuno|avec petit déjeuner|mit Frühstück|con colazione|" +
    "com pequeno-almoço|с завтраком|नाश्ते के साथ|朝食付き|含早餐|조식 포함|مع الفطور",
  seen: "seen #|visto el #|vu le #|Stand #|visto il #|visto em #|на #|# को देखा गया|#時点|查询于#|# 기준|بتاريخ #",
  book: "Book|Reservar|Réserver|Buchen|Prenota|Reservar|Забронировать|बुक करें|予約|预订|예약|احجز",
  alternative: "Or|O bien|Ou|Oder|Oppure|Ou|Или|या|または|或|또는|أو",
  leftOut:
    "Not included|No incluido|Non compris|Nicht enthalten|Non incluso|Não incluído|Не включено|" +
    "शामिल नहीं|含まれないもの|不包括|불포함|غير مشمول",
  emissions:
    "CO2e of the journeys|CO2e de los trayectos|CO2e des trajets|CO2e der Reisewege|" +
    "CO2e dei viaggi|CO2e das viagens|CO2e поездок|यात्राओं का CO2e|移動のCO2e|交通的CO2e|" +
    "이동의 CO2e|CO2e للرحلات",
  total: "Total|Total|Total|Summe|Totale|Total|Итого|कुल|合計|合计|합계|المجموع",
  "cost.flights": "Flights|Vuelos|Vols|Flüge|Voli|Voos|Перелёты|उड़ानें|航空券|机票|항공권|الطيران",
  "cost.intercity":
    "Between cities|Entre ciudades|Entre les villes|Zwischen den Orten|Tra le città|" +
    "Entre cidades|Между городами|शहरों के बीच|都市間の移動|城际交通|도시 간 이동|بين المدن",
  "cost.food": "Food|Comida|Repas|Essen|Pasti|Refeições|Питание|भोजन|食事|餐饮|식비|الطعام",
  "cost.transport":
    "Local transport|Transporte local|Transports locaux|Nahverkehr|Trasporti locali|" +
    "Transporte local|Местный транспорт|स्थानीय परिवहन|現地交通|市内交通|현지 교통|النقل المحلي",
  "cost.activities":
    "Activities|Actividades|Activités|Aktivitäten|Attività|Atividades|Развлечения|गतिविधियाँ|" +
    "観光|活动|활동|الأنشطة",
};

export type Label = keyof typeof TABLE;

export interface Wording {
  /** The language of the labels: the one asked for if the table has it, else English. */
  locale: string;
  label: (name: Label) => string;
  /** A label that has a "#", with the value in its place. */
  filled: (name: Label, value: string) => string;
  day: (day: number) => string;
  /** From one label to the next, in the direction in which they are read. */
  arrow: string;
}

const columnOf = (language: string) =>
  Math.max(0, LANGUAGES.indexOf(language.toLowerCase().split(/[-_]/)[0] ?? "en"));

/** Reads a table whose rows are like those above. */
export function labelsFrom<Name extends string>(table: Record<Name, string>, language: string) {
  const column = columnOf(language);
  return (name: Name): string => table[name].split("|")[column] ?? name;
}

export function wordingFor(language: string): Wording {
  const column = columnOf(language);
  const label = labelsFrom(TABLE, language);
  // A function, since a replacement string would give "$" a meaning.
  const filled = (name: Label, value: string) => label(name).replace("#", () => value);
  return {
    locale: (column > 0 && LANGUAGES[column]) || "en-GB",
    label,
    filled,
    day: (day) => filled("day", String(day)),
    arrow: LANGUAGES[column] === "ar" ? "←" : "→",
  };
}

/** A category of the budget, in words. */
export function costName(category: string, { label }: Wording): string {
  return [`cost.${category}`, category].filter(isLabel).map(label)[0] ?? category;
}

function isLabel(name: string): name is Label {
  return Object.hasOwn(TABLE, name);
}
