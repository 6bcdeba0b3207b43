import { labelsFrom } from "./labels.ts";

/** Model-written. Only whole documents have these, so the review page need not load them. */
const TABLE = {
  summary: "Summary|Resumen|Résumé|Überblick|Riepilogo|Resumo|Обзор|सारांश|概要|概要|요약|ملخص",
  flights:
    "Flights and transport|Vuelos y transporte|Vols et transports|Flüge und Verkehr|" +
    "Voli e trasporti|Voos e transportes|Рейсы и транспорт|उड़ानें और परिवहन|フライトと交通|" +
    "航班与交通|항공편과 교통|الرحلات والتنقل",
  weather: "Weather|Clima|Météo|Wetter|Meteo|Clima|Погода|मौसम|天気|天气|날씨|الطقس",
  itinerary:
    "Day-by-day itinerary|Itinerario día a día|Itinéraire jour par jour|Reiseverlauf|" +
    "Itinerario giorno per giorno|Roteiro dia a dia|Маршрут по дням|दिनवार कार्यक्रम|日程|" +
    "每日行程|일정|البرنامج اليومي",
  budget: "Budget|Presupuesto|Budget|Budget|Budget|Orçamento|Бюджет|बजट|予算|预算|예산|الميزانية",
  recommendations:
    "Recommendations|Recomendaciones|Recommandations|Empfehlungen|Consigli|Recomendações|" +
    "Рекомендации|सुझाव|おすすめ|建议|추천|توصيات",
  failedChecks:
    "Failed checks|Comprobaciones fallidas|Vérifications échouées|Nicht bestandene Prüfungen|" +
    "Controlli non superati|Verificações falhadas|Непройденные проверки|असफल जाँच|" +
    "不合格の確認項目|未通过的检查|통과하지 못한 점검|فحوص لم تنجح",
  shortfalls:
    "Not as requested|No conforme a lo pedido|Écarts par rapport à la demande|" +
    "Abweichungen von der Anfrage|Diverso da quanto richiesto|Diferente do pedido|" +
    "Расхождения с запросом|अनुरोध के अनुसार नहीं|ご要望と異なる点|与要求不符之处|" +
    "요청과 다른 점|ما يخالف الطلب",
  changes:
    "Changes|Cambios|Modifications|Änderungen|Modifiche|Alterações|Изменения|बदलाव|変更点|变更|" +
    "변경 사항|التغييرات",
  assumptions:
    "Assumptions|Supuestos|Hypothèses|Annahmen|Ipotesi|Pressupostos|Допущения|मान्यताएँ|前提|" +
    "假设|가정|الافتراضات",
  gaps:
    "Gaps|Datos que faltan|Données manquantes|Fehlende Angaben|Dati mancanti|Dados em falta|" +
    "Нет данных|अनुपलब्ध जानकारी|不足している情報|缺失信息|누락된 정보|معلومات ناقصة",
  sources: "Sources|Fuentes|Sources|Quellen|Fonti|Fontes|Источники|स्रोत|出典|来源|출처|المصادر",
  amended:
    "amended|modificado|modifié|geändert|modificato|alterado|изменено|संशोधित|修正済み|已修改|" +
    "수정됨|معدّل",
  item: "Item|Concepto|Poste|Posten|Voce|Item|Статья|मद|項目|项目|항목|البند",
  basis: "Basis|Base|Base|Grundlage|Base|Base|Расчёт|आधार|内訳|依据|근거|الأساس",
  amount: "Amount|Importe|Montant|Betrag|Importo|Valor|Сумма|राशि|金額|金额|금액|المبلغ",
  limit: "Limit|Límite|Plafond|Obergrenze|Limite|Limite|Лимит|सीमा|上限|上限|한도|الحد",
};

export type Heading = keyof typeof TABLE;

export const headingsFor = (language: string) => labelsFrom(TABLE, language);
