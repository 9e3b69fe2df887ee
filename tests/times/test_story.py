from building import engine

FILLER = "She was treated with fluids and rested in bed. "


def last_value(text):
    return engine("chronocas.descriptors.TimesAlone")(text, "2021-03-16").times[-1].value


def test_the_next_day_counts_from_the_admission_only_early_in_the_course():
    course = "Admission date: 3/7/2021\n\nHOSPITAL COURSE: {}The next day she had a fever."
    assert [last_value(course.format(FILLER * count)) for count in (1, 20)] == ["2021-03-08", None]


def test_that_time_does_not_reach_far_back_to_a_year():
    history = "She had surgery in 2011. {}At that time she had a cyst."
    assert [last_value(history.format(FILLER * count)) for count in (0, 7)] == ["2011", None]
