import json
import random
from datetime import date

import holidays
import pytest
from lunar_python import Solar

from tool_receipts.normalize.dates import find_dates
from tool_receipts.normalize.dates.festivals import ALMANAC, ALMANAC_FORMAT, festival_days, festivals, lunar_day


def test_the_almanac_has_the_format_that_is_read():
    assert json.loads(ALMANAC.read_bytes())["format"] == ALMANAC_FORMAT


def test_lunar_dates_agree_with_lunar_python():
    rng = random.Random(4)
    for _ in range(60):
        day = date.fromordinal(rng.randint(date(1940, 1, 1).toordinal(), date(2100, 12, 31).toordinal()))
        lunar = Solar.fromYmd(day.year, day.month, day.day).getLunar()
        assert lunar_day(lunar.getYear(), abs(lunar.getMonth()), lunar.getDay(), leap=lunar.getMonth() < 0) == day


@pytest.mark.parametrize(
    ("country", "keys"),
    [
        ("CN", "new_year spring_festival qingming labour_day dragon_boat mid_autumn national_day"),
        ("HK", "good_friday easter_monday buddhas_birthday hksar_day double_ninth christmas"),
        ("TW", "lunar_new_years_eve peace_memorial_day childrens_day national_day"),
        ("US", "mlk_day presidents_day memorial_day juneteenth labour_day veterans_day thanksgiving national_day"),
        ("GB", "early_may_bank_holiday spring_bank_holiday boxing_day"),
        ("CA", "canada_day labour_day"),
        ("DE", "ascension whit_monday german_unity_day labor_day"),
        ("JP", "coming_of_age_day vernal_equinox_day marine_day respect_for_the_aged_day sports_day childrens_day"),
        ("KR", "spring_festival mid_autumn memorial_day hangul_day foundation_day"),
        ("SG", "deepavali vesak eid_al_fitr national_day"),
    ],
)
def test_festivals_fall_on_their_public_holidays(country, keys):
    years = range(2023, 2032)
    calendar = holidays.country_holidays(
        country, years=years, categories=("public", "optional")[: 1 + (country == "HK")]
    )
    days = {(key, year): festival_days(key, year, country).start for key in keys.split() for year in years}
    # Hong Kong lists a holiday that falls on a Sunday under the Monday.
    assert [case for case, day in days.items() if day not in calendar and (country, day.weekday()) != ("HK", 6)] == []


def test_every_name_reads_as_its_festival():
    for key, festival in festivals().items():
        for name in festival.names:
            [mention] = find_dates(name.rstrip("?"))
            assert mention.festival == key, name
            assert (mention.resolve(date(2026, 6, 1), "future") is None) == (festival.rule == "varies"), name


def test_a_country_picks_its_own_day():
    [mention] = find_dates("thanksgiving")
    days = [mention.resolve(date(2026, 6, 1), "future", country).start for country in (None, "CA")]
    assert days == [date(2026, 11, 26), date(2026, 10, 12)]
