// Weather on the page: each day's low to high on one scale, and how wet it is.

// A receipt has its conditions in English only.
const CONDITIONS = {
  clear: "晴",
  "mainly clear": "晴间多云",
  "partly cloudy": "多云",
  overcast: "阴",
  fog: "雾",
  "rime fog": "冻雾",
  "light drizzle": "零星毛毛雨",
  drizzle: "毛毛雨",
  "dense drizzle": "较密的毛毛雨",
  "light rain showers": "小阵雨",
  "light rain": "小雨",
  "rain showers": "阵雨",
  "moderate rain": "中雨",
  "snow grains": "米雪",
  "light sleet": "小雨夹雪",
  "light snow showers": "小阵雪",
  "light snow": "小雪",
  sleet: "雨夹雪",
  "snow showers": "阵雪",
  "moderate snow": "中雪",
  "light freezing drizzle": "轻微冻毛毛雨",
  "freezing drizzle": "冻毛毛雨",
  "light freezing rain": "小冻雨",
  "heavy rain": "大雨",
  "heavy rain showers": "强阵雨",
  "heavy sleet": "较强雨夹雪",
  "heavy snow showers": "强阵雪",
  "heavy snow": "大雪",
  "heavy freezing rain": "强冻雨",
  "sleet and thunder": "雨夹雪伴有雷电",
  "snow and thunder": "降雪伴有雷电",
  thunderstorms: "雷阵雨",
  "heavy thunderstorms": "强雷阵雨",
};

/** These stand under a day's chart, which keeps its receipt short. */
const MINOR_WEATHER = new Set(
  "wind_kmh gust_kmh wind_from_deg humidity_pct uv_index snow_cm sunrise sunset precip_from precip_until".split(" "),
);
const MARGIN_DEGREES = 2;
const MOST_FORECAST_ROWS = 16;

const daysOf = ({ value }) => value.days ?? [value];
const measure = (value, unit) => (isKnown(value) ? withUnit(spell(value), unit) : "–");

/** Each day's `values` are those of the part that was asked about, as the answer's are. */
function periodsOf({ value }, at) {
  return daysOf({ value }).map((day, index) => {
    const pointer = value.days ? `${at}/days/${index}` : at;
    if (!day.part) return { date: day.date, hours: day.now && say("wholeDay"), values: day, pointer };
    const hours = `${day.part.from.slice(11, 16)}–${day.part.until.slice(11, 16)}`;
    return { date: day.date, hours, values: day.part, pointer: `${pointer}/part` };
  });
}

function bar({ temp_min_c: low, temp_max_c: high }, position) {
  const stroke = (kind, x1, x2) => svg("line", { class: kind, x1, x2, y1: "50%", y2: "50%" });
  const span = isKnown(low) && isKnown(high) && stroke("span", position(low), position(high));
  return svg("svg", { "aria-hidden": "true" }, stroke("track", 0, "100%"), span);
}

function row({ date, hours, values, pointer }, position, [wet, wetUnit]) {
  const cell = (tag, key, unit) => html(tag, { "data-pointer": `${pointer}/${key}` }, measure(values[key], unit));
  const day = calendarDate(date, { weekday: "short", day: "numeric", month: "short" });
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, day, hours && html("small", {}, hours)),
    cell("td", "temp_min_c", "°"),
    html("td.range", {}, bar(values, position)),
    cell("td", "temp_max_c", "°"),
    cell("td.wet", wet, wetUnit),
  );
}

/** The scale has room for all of `compared`, which are receipts. */
function forecastChart(title, receipt, at, compared) {
  const periods = periodsOf(receipt, at);
  const all = compared.flatMap((other) => periodsOf(other, at));
  const temperatures = all.flatMap(({ values }) => [values.temp_min_c, values.temp_max_c]).filter(isKnown);
  if (!temperatures.length) return null;
  const [least, most] = [Math.min(...temperatures) - MARGIN_DEGREES, Math.max(...temperatures) + MARGIN_DEGREES];
  const position = (degrees) => `${(100 * (degrees - least)) / (most - least)}%`;
  const hasChance = periods.some(({ values }) => isKnown(values.precip_chance_pct));
  const wet = hasChance ? ["precip_chance_pct", "%"] : ["precip_mm", "mm"];

  const columns = ["date", "temp_min_c", "temp_c", "temp_max_c", wet[0]];
  const head = html("tr.unseen", {}, columns.map((key) => html("th", { scope: "col" }, term(key))));
  const isListed = (key) => MINOR_WEATHER.has(key);
  const style = { tool: receipt.tool, units: receipt.unit, isListed, day: periods[0].date };
  return html(
    "figure.chart.forecast",
    {},
    html("figcaption", {}, html("b", {}, title), html("span.wet", {}, term(wet[0]))),
    html("table", {}, head, periods.map((period) => row(period, position, wet))),
    !receipt.value.days && measures(periods[0].values, periods[0].pointer, style),
  );
}

addTool("weather", {
  title: ["Weather", "天气", "天氣"],
  terms: {
    cond: ["Conditions", "天气状况", "天氣狀況"],
    temp_c: ["Temperature", "气温", "氣溫"],
    temp_min_c: ["Low", "最低气温", "最低氣溫"],
    temp_max_c: ["High", "最高气温", "最高氣溫"],
    feels_like_c: ["Feels like", "体感温度", "體感溫度"],
    feels_like_min_c: ["Feels like, low", "最低体感温度", "最低體感溫度"],
    feels_like_max_c: ["Feels like, high", "最高体感温度", "最高體感溫度"],
    precip_mm: ["Precipitation", "降水量", "降水量"],
    precip_chance_pct: ["Precip. chance", "降水概率", "降水機率"],
    precip_from: ["Wet from", "降水开始", "降水開始"],
    precip_until: ["Wet until", "降水结束", "降水結束"],
    snow_cm: ["Snow", "降雪量", "降雪量"],
    humidity_pct: ["Humidity", "湿度", "濕度"],
    wind_kmh: ["Wind", "风速", "風速"],
    gust_kmh: ["Gusts", "阵风", "陣風"],
    wind_from_deg: ["Wind from", "风向", "風向"],
    uv_index: ["UV index", "紫外线指数", "紫外線指數"],
    sunrise: ["Sunrise", "日出", "日出"],
    sunset: ["Sunset", "日落", "日落"],
    part: ["Part of the day", "时段", "時段"],
    us_aqi: ["US AQI", "美国 AQI", "美國 AQI"],
    european_aqi: ["European AQI", "欧洲 AQI", "歐洲 AQI"],
    pm2_5: ["PM2.5", "PM2.5", "PM2.5"],
    pm10: ["PM10", "PM10", "PM10"],
    dust: ["Dust", "沙尘", "沙塵"],
  },
  words: {
    wholeDay: ["Whole day", "全天", "全天"],
  },
  unlisted: ["date", "timezone", "complete", ...MINOR_WEATHER],
  spelt: (key, { cond }) => key === "cond" && nameOf({ name: cond, name_zh: CONDITIONS[cond] }),

  contents(value, pointer, style) {
    const { part, ...wholeDay } = value;
    if (!part) return contents(value, pointer, style);
    return [contents({ part }, pointer, style), html("h4", {}, say("wholeDay")), contents(wholeDay, pointer, style)];
  },

  chart(receipt, at, alike) {
    const { city, latitude, longitude, kind } = receipt.params;
    const place = city ?? `${latitude}, ${longitude}`;
    const plot = (title, key) => lineOf(title, daysOf(receipt), `${at}/days`, key, alike.flatMap(daysOf));
    if (kind === "air_quality") return plot(`${place} · ${term("us_aqi")}`, "us_aqi");
    const title = `${place} · ${term("temp_c")} °C`;
    const isLong = daysOf(receipt).length > MOST_FORECAST_ROWS;
    return isLong ? plot(title, "temp_c") : forecastChart(title, receipt, at, alike);
  },
});
