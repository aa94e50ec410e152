// Time zones on the page.

addTool("clock", {
  title: ["Time zones", "时间与时区", "時間與時區"],
  terms: {
    periods: ["Clock rules", "时区规则", "時區規則"],
    offset: ["Offset", "时差", "時差"],
    abbreviation: ["Name", "缩写", "縮寫"],
    is_daylight_saving: ["DST", "夏令时", "夏令時間"],
  },
  unlisted: ["timezone", "until"],
  subjectOfPart: (part) => part?.timezone,
  spelt: (key, values) => key === "from" && values.offset && spell(values.from.slice(0, 16)),
});
