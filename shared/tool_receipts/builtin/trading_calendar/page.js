// Trading days on the page: one strip for a week, rows of weeks for a month, and small months for anything longer.

const WEEK = 7;
const MOST_DAYS_IN_ONE_GRID = 42;
const A_MONDAY = 1;

function cell(day) {
  const state = day.is_trading_day ? (day.half_day ? "halfDay" : "trading") : "closed";
  const holiday = nameOf(day);
  const whole = [calendarDate(day.date, { dateStyle: "full" }), say(state), holiday].filter(Boolean).join(" · ");
  return html(
    `div.day.${state}${holiday && !day.is_trading_day ? ".holiday" : ""}`,
    { role: "img", "aria-label": whole, title: whole, "data-pointer": day.pointer },
    html("b", {}, Number(day.date.slice(8))),
    html("small", {}, (!day.is_trading_day && holiday) || say(state)),
  );
}

function grid(days, { isSmall }) {
  const first = new Date(days[0].date);
  const blanks = days.length > WEEK || isSmall ? (first.getUTCDay() - A_MONDAY + WEEK) % WEEK : 0;
  const weekdays = Array.from({ length: WEEK }, (_, column) => {
    const date = new Date(first).setUTCDate(first.getUTCDate() - blanks + column);
    return html("span", { "aria-hidden": "true" }, calendarDate(date, { weekday: isSmall ? "narrow" : "short" }));
  });
  const months = [days[0], days.at(-1)].map((day) => calendarDate(day.date, { year: "numeric", month: "long" }));
  const cells = [weekdays, Array.from({ length: blanks }, () => html("span")), days.map(cell)];
  return html("div", {}, html("p", {}, [...new Set(months)].join(" – ")), html("div.weeks", {}, cells));
}

function calendarStrip(market, listed, pointer) {
  if (!listed.length) return null;
  const days = listed.map((day, index) => ({ ...day, pointer: `${pointer}/${index}` }));
  const isSmall = days.length > MOST_DAYS_IN_ONE_GRID;
  const groups = isSmall ? [...Map.groupBy(days, (day) => day.date.slice(0, 7)).values()] : [days];
  const count = say("tradingDays", days.filter((day) => day.is_trading_day).length, days.length);
  return html(
    "figure.chart.calendar",
    {},
    html("figcaption", {}, html("b", {}, market), html("span", {}, count)),
    html(isSmall ? "div.months" : "div", {}, groups.map((group) => grid(group, { isSmall }))),
  );
}

addTool("trading_calendar", {
  title: ["Trading days", "交易日", "交易日"],
  terms: {
    is_trading_day: ["Trading day", "交易日", "交易日"],
    hours: ["Hours", "交易时间", "交易時間"],
    open: ["Opens", "开市", "開市"],
    close: ["Closes", "收市", "收市"],
    break_start: ["Lunch from", "午休开始", "午休開始"],
    break_end: ["Lunch until", "午休结束", "午休結束"],
    half_day: ["Half day", "半日市", "半日市"],
    late_open: ["Opens late", "延迟开市", "延遲開市"],
    auction_end: ["Auction ends", "收市竞价结束", "收市競價結束"],
    observed: ["In lieu", "补假", "補假"],
    reason: ["Reason", "原因", "原因"],
    make_up_weekend: ["Make-up working day", "调休上班日", "調休上班日"],
    unplanned: ["Unplanned closure", "临时休市", "臨時休市"],
    counted_from: ["Counted from", "起算日", "起算日"],
    reopens: ["Reopens", "恢复交易", "恢復交易"],
    last_trading_day: ["Last trading day", "最后交易日", "最後交易日"],
    calendar_days: ["Calendar days", "自然日", "自然日"],
    closure: ["Closure", "休市期", "休市期"],
    next_trading_day: ["Next trading day", "下一交易日", "下一交易日"],
  },
  words: {
    trading: ["Open", "交易", "交易"],
    closed: ["Closed", "休市", "休市"],
    halfDay: ["Half day", "半日市", "半日市"],
    tradingDays: ["Trading days: {0} of {1}", "{1} 天中有 {0} 个交易日", "{1} 天中有 {0} 個交易日"],
  },
  unlisted: ["date", "timezone", "scheduled", "complete"],
  spelt: (key, values) => key === "reason" && term(values.reason),
  chart: ({ value, params }, at) => value.days && calendarStrip(params.market, value.days, `${at}/days`),
});
