import { labelsFrom } from "./labels.ts";

/** Model-written. Only the traveller's page has these, so other views need not load them. */
const TABLE = {
  nothingBooked:
    "This is a plan, and nothing is booked by it. Estimates are not quotes: check prices and times before you book.|" +
    "Esto es un plan y no reserva nada. Las estimaciones no son precios en firme: compruebe precios y horarios antes de reservar.|" +
    "Ceci est un projet de voyage : il ne réserve rien. Les estimations ne sont pas des devis : vérifiez prix et horaires avant de réserver.|" +
    "Dies ist ein Plan, mit dem nichts gebucht ist. Schätzungen sind keine Angebote: Prüfen Sie Preise und Zeiten vor der Buchung.|" +
    "Questo è un programma e non prenota nulla. Le stime non sono preventivi: verificare prezzi e orari prima di prenotare.|" +
    "Isto é um plano e não reserva nada. As estimativas não são preços firmes: confirme preços e horários antes de reservar.|" +
    "Это план, по нему ничего не забронировано. Оценки не являются точными ценами: проверьте цены и время перед бронированием.|" +
    "यह एक योजना है, इससे कुछ भी बुक नहीं हुआ है। अनुमान पक्के दाम नहीं हैं: बुक करने से पहले दाम और समय जाँच लें।|" +
    "これは計画であり、予約は行われていません。推定額は確定料金ではありません。予約の前に料金と時刻をご確認ください。|" +
    "这只是一份计划，并未进行任何预订。估价不是报价，预订前请核实价格和时间。|" +
    "이 문서는 계획이며 예약된 것은 없습니다. 추정치는 확정 요금이 아니므로 예약 전에 요금과 시간을 확인하세요.|" +
    "هذه خطة ولم يُحجز بها شيء. التقديرات ليست أسعارًا نهائية: تحقق من الأسعار والمواعيد قبل الحجز.",
  draft:
    "draft, not approved|borrador, sin aprobar|brouillon, non approuvé|Entwurf, nicht genehmigt|" +
    "bozza, non approvata|rascunho, não aprovado|черновик, не утверждён|मसौदा, स्वीकृत नहीं|" +
    "下書き（未承認）|草案，未批准|초안, 미승인|مسودة غير معتمدة",
  pleaseNote:
    "Please note|Tenga en cuenta|À noter|Bitte beachten|Da notare|Tenha em atenção|" +
    "Обратите внимание|कृपया ध्यान दें|ご注意|请注意|유의 사항|يرجى الانتباه",
  notConfirmed:
    "Not confirmed|Sin confirmar|Non confirmé|Nicht bestätigt|Non confermato|Por confirmar|" +
    "Не подтверждено|पुष्टि नहीं हुई|未確認の情報|未确认的信息|확인되지 않은 정보|معلومات غير مؤكدة",
  addToCalendar:
    "Add to calendar|Añadir al calendario|Ajouter au calendrier|Zum Kalender hinzufügen|" +
    "Aggiungi al calendario|Adicionar ao calendário|Добавить в календарь|कैलेंडर में जोड़ें|" +
    "カレンダーに追加|添加到日历|캘린더에 추가|أضف إلى التقويم",
  firstDay:
    "First day|Primer día|Premier jour|Erster Tag|Primo giorno|Primeiro dia|Первый день|पहला दिन|" +
    "初日|第一天|첫째 날|اليوم الأول",
};

export const travellersLabels = (language: string) => labelsFrom(TABLE, language);
