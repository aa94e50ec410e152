// Exchange rates on the page: a line through the days or the months.

addTool("fx_rate", {
  title: ["Exchange rate", "汇率", "匯率"],
  terms: {
    rate: ["Rate", "汇率", "匯率"],
    rates: ["Rates", "汇率", "匯率"],
    high_date: ["Day of the high", "最高值日期", "最高值日期"],
    low_date: ["Day of the low", "最低值日期", "最低值日期"],
  },
  words: {
    monthlyAverage: ["monthly average", "月平均", "月平均"],
  },
  chart({ value, unit }, at) {
    if (value.months) return lineOf(`${unit} · ${say("monthlyAverage")}`, value.months, `${at}/months`, "average");
    return value.days && lineOf(unit, value.days, `${at}/days`, "rate");
  },
});
