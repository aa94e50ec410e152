"""Finding places in questions, and choosing among namesakes."""

import pytest

from tool_receipts.language import Words
from tool_receipts.normalize.places import country_of_zone, find_places, nearest_place, read_place
from tool_receipts.normalize.places.place import kilometres
from tool_receipts.normalize.text import fold

SHANGHAI, LONDON = "Asia/Shanghai", "Europe/London"
NEW_YORK, CHICAGO, LOS_ANGELES = "America/New_York", "America/Chicago", "America/Los_Angeles"


def find(text):
    return find_places(fold(text), text)


def spans(text):
    return [text[mention.start : mention.end] for mention in find(text)]


def choose(text, zone=SHANGHAI):
    (mention,) = find(text)
    return mention.choose(zone, not text.isascii())


def is_near(place, latitude, longitude):
    return kilometres(place.latitude, place.longitude, latitude, longitude) < 40


@pytest.mark.parametrize(
    ("latitude", "longitude", "names"),
    [
        (31.23, 121.47, "上海|上海市|魔都|Shanghai|ＳＨＡＮＧＨＡＩ|上海浦东机场|Shanghai's"),
        (39.92, 116.44, "北京市朝阳区|北京朝阳|朝阳区|Chaoyang, Beijing|帝都|海淀|Peking"),
        (41.57, 120.45, "辽宁朝阳|遼寧省朝陽市|朝阳（辽宁）|朝阳市|Chaoyang, Liaoning"),
        (34.26, 108.94, "西安|Xi'an|Xi’an|Xian|xi an"),
        (22.01, 100.80, "西双版纳|西双版纳州|西双版纳傣族自治州|版纳|景洪|Xishuangbanna"),
        (43.94, 116.08, "锡林郭勒盟|锡林郭勒|锡盟|Xilinhot"),
        (41.96, 101.07, "额济纳旗|额济纳"),
        (44.21, 80.41, "霍尔果斯|新疆伊犁霍尔果斯市|Khorgos"),
        (30.99, 103.65, "都江堰|成都都江堰|Dujiangyan"),
        (34.34, 118.01, "邳州"),
        (26.97, 112.37, "衡阳县"),
        (43.84, 126.55, "吉林市|吉林|Jilin City"),
        (33.26, 103.92, "九寨沟|九寨溝|Jiuzhaigou"),
        (22.30, 114.17, "香港|HK|Hongkong|中国香港|觀塘|香港沙田|Tsim Sha Tsui"),
        (22.20, 113.55, "澳門|Macao|氹仔"),
        (23.98, 121.60, "花蓮|花蓮縣|台灣花蓮|Hualien"),
        (21.95, 120.79, "墾丁|屏東墾丁|Kenting|恆春"),
        (-8.65, 115.22, "巴厘岛|峇里島|印尼巴厘岛|Bali"),
        (21.31, -157.86, "夏威夷|檀香山|Honolulu, HI|Waikiki"),
        (37.77, -122.42, "三藩市|旧金山|SF|s. f.|San Fransisco"),
        (40.71, -74.01, "NYC|New York City|new york, ny|紐約|Brooklyn, NYC"),
        (38.90, -77.04, "DC|Washington|Washington, D.C.|华盛顿特区"),
        (33.45, -112.07, "Phoenix|Pheonix|凤凰城"),
        (38.63, -90.20, "St Louis|St. Louis|Saint Louis|st louis mo"),
        (36.10, -80.24, "Winston-Salem|winston salem"),
        (47.68, -116.78, "Coeur d'Alene|coeur dalene"),
        (48.14, 11.58, "Munich|München|Mu\u0308nchen|Muenchen|慕尼黑"),
        (-23.55, -46.63, "São Paulo|Sao Paulo|圣保罗"),
        (10.82, 106.63, "Saigon|Ho Chi Minh City|胡志明市"),
        (33.66, -95.56, "Paris, Texas|Paris TX|paris, tx|Paris (Texas)|Paris in Texas|Paris, Texas, USA"),
        (42.98, -81.23, "London, ON|London Ontario|london, canada"),
        (45.52, -122.68, "Portland OR|portland, or|Portland"),
        (45.63, -122.66, "Vancouver, Washington|Vancouver WA"),
        (33.67, -93.59, "Hope, Arkansas|Hope AR"),
        (-32.93, 151.78, "Newcastle NSW|Newcastle, Australia"),
        (-36.85, 174.76, "新西兰奥克兰|紐西蘭的奧克蘭|Auckland, NZ"),
    ],
)
def test_a_place_is_read_under_each_of_its_names(latitude, longitude, names):
    for name in names.split("|"):
        (place,) = read_place(name).choose(SHANGHAI, not name.isascii())
        assert is_near(place, latitude, longitude), name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("青岛港明天几级风", ["青岛港"]),
        ("东京市场怎么样", ["东京"]),
        ("今晚上海冷吗", ["上海"]),
        ("明天长沙下雨吗", ["长沙"]),
        ("今天台北幾度", ["台北"]),
        ("平安夜首爾凍唔凍", ["首爾"]),
        ("纽约北京时间明天", ["纽约"]),
        ("北京上海广州佛山", ["北京", "上海", "广州", "佛山"]),
        ("台北新北", ["台北", "新北"]),
        ("四川重庆", ["四川", "重庆"]),
        ("去Tokyo玩", ["Tokyo"]),
        ("嘉義阿里山", ["嘉義阿里山"]),
        ("下周三亚特兰大", ["亚特兰大"]),
        ("rain in Virginia Water", ["Virginia Water"]),
        ("Hamburg, Antwerp and Gdansk", ["Hamburg", "Antwerp", "Gdansk"]),
        ("Boston, New York, Chicago", ["Boston", "New York", "Chicago"]),
        ("Tokyo, Hawaii and Guam", ["Tokyo", "Hawaii", "Guam"]),
        ("London on Friday", ["London"]),
        ("London, on Friday", ["London"]),
        ("portland or seattle", ["portland", "seattle"]),
        ("WEATHER IN PARIS OR LONDON", ["PARIS", "LONDON"]),
        ("I hope Arkansas is dry", ["Arkansas"]),
    ],
)
def test_spans(text, expected):
    assert spans(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "明天会下雨吗", "晚上海边冷吗", "明天水温多少", "明天津贴发吗", "今日照片", "比如人力资源", "大理石台面", "",
        "tell us the best date for a sale", "yen to euro", "is it ok in the morning", "the Paris Agreement",
    ],
)  # fmt: skip
def test_ordinary_text_names_no_place(text):
    assert spans(text) == []


@pytest.mark.parametrize(
    ("weak", "names"),
    [
        (True, "来宾|日照|开封|合作|汉堡|Nice|Reading|Mobile|Turkey|la"),
        (False, "来宾市|河南开封|义乌|顺义|Nice, France|Mobile AL|LA|US|Tulsa"),
    ],
)
def test_everyday_words_are_weak_until_qualified(weak, names):
    assert {name: read_place(name).weak for name in names.split("|")} == dict.fromkeys(names.split("|"), weak)


@pytest.mark.parametrize(
    ("name", "zone", "label"),
    [
        ("Paris", CHICAGO, "Paris, Île-de-France, France"),
        ("London", "America/Toronto", "London, England, United Kingdom"),
        ("Birmingham", LONDON, "Birmingham, England, United Kingdom"),
        ("Birmingham", CHICAGO, "Birmingham, Alabama, United States"),
        ("Cambridge", LONDON, "Cambridge, England, United Kingdom"),
        ("Cambridge", NEW_YORK, "Cambridge, Massachusetts, United States"),
        ("Perth", SHANGHAI, "Perth, Western Australia, Australia"),
        ("San Jose", LOS_ANGELES, "San Jose, California, United States"),
        ("San Jose", "America/Costa_Rica", "San José, Costa Rica"),
        ("奥克兰", SHANGHAI, "Auckland, New Zealand"),
        ("奥克兰", LOS_ANGELES, "Oakland, California, United States"),
        ("西貢", "Asia/Hong_Kong", "Sai Kung, Hong Kong"),
        ("Suzhou", SHANGHAI, "Suzhou, Jiangsu, China"),
    ],
)
def test_fame_then_the_askers_zone_settle_namesakes(name, zone, label):
    assert [place.label().en for place in choose(name, zone)] == [label]


@pytest.mark.parametrize(
    ("name", "zone"),
    [("鼓楼区", SHANGHAI), ("朝阳", SHANGHAI), ("Springfield", CHICAGO), ("Taizhou", LONDON), ("美国", SHANGHAI)],
)
def test_a_tie_offers_candidates_whose_labels_read_back(name, zone):
    candidates = choose(name, zone)
    assert 2 <= len(candidates) <= 6
    for place in candidates:
        assert [read_place(label).choose(zone, True) for label in place.label()] == [[place], [place]]


@pytest.mark.parametrize("text", ["Paris, Germany", "Tokyo, TX", "广东杭州", "上海朝阳区", "in Smallville, Kansas"])
def test_a_qualifier_that_fits_no_namesake_gives_no_place(text):
    assert choose(text) == []
    assert read_place(text) is None


@pytest.mark.parametrize("text", ["", "北京天气", "Paris and Rome", "best", "Atlantis Prime"])
def test_read_place_takes_a_whole_name_or_nothing(text):
    assert read_place(text) is None


def test_within_picks_the_namesake_in_an_area():
    (place,) = read_place("Birmingham").within(read_place("Alabama"))
    assert place.region == Words("亚拉巴马州", "Alabama")
    assert read_place("Vancouver").within(read_place("Washington"))[0].country == "US"
    assert read_place("Birmingham").within(read_place("Japan")) == []


@pytest.mark.parametrize(
    ("name", "kind", "country", "stand_in"),
    [
        ("日本", "country", "JP", "东京"),
        ("Texas", "region", "US", "奥斯汀"),
        ("云南省", "region", "CN", "昆明"),
        ("北海道", "region", "JP", "札幌"),
        ("台湾", "region", "TW", "台北"),
        ("延边", "place", "CN", "延吉"),
        ("罗湖区", "place", "CN", "深圳"),
        ("新加坡", "place", "SG", None),
    ],
)
def test_borrowed_coordinates_are_declared(name, kind, country, stand_in):
    mention = read_place(name)
    (place,) = mention.choose(SHANGHAI, True)
    assert (mention.kind, mention.country, place.stand_in and place.stand_in.zh) == (kind, country, stand_in)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("魔都", Words("上海", "Shanghai, China")),
        ("Guangzhou", Words("广州（广东）", "Guangzhou, Guangdong, China")),
        ("Hiroshima", Words("广岛（日本）", "Hiroshima, Japan")),
        ("杜拜", Words("迪拜（阿联酋）", "Dubai, United Arab Emirates")),
        ("HK", Words("香港", "Hong Kong")),
        ("Macao", Words("澳门", "Macau")),
        ("臺北", Words("台北（台湾）", "Taipei, Taiwan")),
    ],
)
def test_labels(name, label):
    assert choose(name)[0].label() == label


@pytest.mark.parametrize(
    ("latitude", "longitude", "zone"),
    [(43.8, 87.6, SHANGHAI), (51.5, -0.1, LONDON), (-16.8, -179.99, "Pacific/Fiji"), (90, 0, "Arctic/Longyearbyen")],
)
def test_nearest_place_gives_the_zone(latitude, longitude, zone):
    assert nearest_place(latitude, longitude).timezone == zone


@pytest.mark.parametrize("position", [(91, 0), (0, 181), (float("nan"), 0)])
def test_nearest_place_refuses_what_is_off_the_globe(position):
    with pytest.raises(ValueError, match="not on the globe"):
        nearest_place(*position)


def test_country_of_zone():
    zones = {SHANGHAI: "CN", "Asia/Calcutta": "IN", "Europe/Oslo": "NO", "UTC": None, "Nowhere": None}
    assert {zone: country_of_zone(zone) for zone in zones} == zones
