// A receipt has its Chinese names in Simplified only.

// The characters that differ, in the names of conditions, holidays and sources.
const SIMPLIFIED =
  "与临丽举云亚仅伦体儿兰内军农冻别办动劳区华单卢卫历周团国圣处复夹奥宪宾将尔师庆库开强总恶惊战据数斋时显来" +
  "树欧气汇汉湾满灵爱独猪电礼种稣纪终结统维绿罗联胜腊腾节苏莱萨蛰诞谢谷轻较选钻银长门闰间阳阴阵难雾韩顿领颠" +
  "风飓马鸡麦龙";
const TRADITIONAL =
  "與臨麗舉雲亞僅倫體兒蘭內軍農凍別辦動勞區華單盧衛曆週團國聖處復夾奧憲賓將爾師慶庫開強總惡驚戰據數齋時顯來" +
  "樹歐氣匯漢灣滿靈愛獨豬電禮種穌紀終結統維綠羅聯勝臘騰節蘇萊薩蟄誕謝穀輕較選鑽銀長門閏間陽陰陣難霧韓頓領顛" +
  "風颶馬雞麥龍";

export function traditional(name) {
  return name.replaceAll("台风", "颱風").replace(/./gu, (one) => TRADITIONAL[SIMPLIFIED.indexOf(one)] ?? one);
}
