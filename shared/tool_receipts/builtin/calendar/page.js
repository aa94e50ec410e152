// The calendar on the page.

addTool("calendar", {
  title: ["Calendar", "日历", "日曆"],
  terms: {
    lunar: ["Lunar date", "农历", "農曆"],
    is_leap_month: ["Leap month", "闰月", "閏月"],
    cycle: ["Stem and branch", "干支", "干支"],
    animal: ["Zodiac", "生肖", "生肖"],
    solar_term: ["Solar term", "节气", "節氣"],
    next_solar_term: ["Next solar term", "下一节气", "下一節氣"],
    festivals: ["Festivals", "节日", "節日"],
    in_lieu: ["In lieu", "调休", "調休"],
    make_up_days: ["Make-up working days", "调休上班日", "調休上班日"],
    announced_until: ["Announced until", "已公布至", "已公布至"],
    is_national_only: ["National only", "仅全国性假日", "僅全國性假日"],
  },
  unlisted: ["date", "code", "key", "name", "weekend"],
  notColumns: ["key", "is_solar_term"],
  subject: ({ value }) => value.calendars?.map(nameOf).join(", "),
});
