import pytest

from engine.api import Engine
from engine.compose.reading import read_topic

ENGINE = Engine()


def casts(topic, lang):
    return read_topic(topic, ENGINE.pack(lang))


def scene(topic, lang):
    return casts(topic, lang)[0].sources[0].scene


def given(topic, lang, role):
    return [part.text for cast in casts(topic, lang) for part in cast.given if part.role == role]


@pytest.mark.parametrize(
    ("lang", "topic", "occasion", "who"),
    [
        ("es", "mi madre cumple sesenta", "birthday", "madre"),
        ("es", "felices 40, nuria", "birthday", "Nuria"),
        ("es", "falleció mi tía", "mourning", "tía"),
        ("es", "se murió el gato de Irene", "condolence", "Irene"),
        ("es", "mi padre está enfermo", "get-well", "padre"),
        ("es", "te quiero, mamá", "to-mother", "mamá"),
        ("es", "para mi novia Elsa", "to-partner", "Elsa"),
        ("en", "Happy 21st, Omar!", "birthday", "Omar"),
        ("en", "I love you, Zoe", "i-love-you", "Zoe"),
        ("en", "thanks, Dr. Okoye", "thanks", "Dr. Okoye"),
        ("es", "buenas noches luz", "good-night", "Luz"),
        ("en", "happy birthday Mary-Jane", "birthday", "Mary-Jane"),
        ("en", "Tim turns 6", "young-birthday", "Tim"),
        ("en", "congrats on passing the exam, Tom", "passed-exam", "Tom"),
        ("en", "sorry for the loss of your dog, Nina", "condolence", "Nina"),
        ("en", "Bob is at a funeral", "condolence", "Bob"),
        ("en", "my grandpa just passed", "mourning", "grandpa"),
        ("en", "my aunt had a miscarriage", "condolence", "aunt"),
        ("en", "my uncle is in a coma", "vigil", "uncle"),
        ("es", "mi tía casi se muere", "vigil", "tía"),
        ("es", "murió el padre de mi vecina", "condolence", "vecina"),
        ("es", "QEPD Ramón", "mourning", "Ramón"),
        ("es", "para mi papá", "to-father", "papá"),
        ("es", "descansa en paz, tía Inés", "mourning", "tía Inés"),
        ("en", "lunch on me, Rose?", "dedication", "Rose"),
        ("en", "Oluwaseun", "dedication", "Oluwaseun"),
    ],
)
def test_an_occasion_and_its_person(lang, topic, occasion, who):
    assert scene(topic, lang).name == occasion
    assert given(topic, lang, "who")[0] == who


@pytest.mark.parametrize(
    ("lang", "topic"), [("es", "luna"), ("es", "Rosa"), ("es", "San Valentín"), ("en", "Hope")]
)
def test_a_word_that_is_also_a_name_is_nobody_alone(lang, topic):
    assert given(topic, lang, "who") == []


@pytest.mark.parametrize(
    ("lang", "topic", "role", "text"),
    [
        ("es", "mi gato rompió un vaso", "said", "mi gato rompió un vaso"),
        ("es", "pintar la valla", "phrase", "pintar la valla"),
        ("es", "sopa de mi tierra", "topic", "la sopa de mi tierra"),
        ("en", "my cat stole the ham", "said", "my cat stole the ham"),
        ("en", "painting the fence", "phrase", "painting the fence"),
    ],
)
def test_a_phrase_is_quoted_in_the_role_that_its_grammar_allows(lang, topic, role, text):
    assert text in given(topic, lang, role)


def test_a_situation_is_found_in_any_order_and_tense():
    assert scene("quitting my job", "en") is scene("my job? I quit", "en") is not scene("job", "en")


def test_an_event_does_not_take_over_a_plain_topic():
    assert all(cast.kind != "event" for topic in ("abuela", "familia") for cast in casts(topic, "es"))


@pytest.mark.parametrize(
    ("lang", "topic", "mood"),
    [
        ("en", "my phone died", "gripe"),
        ("en", "my dad's laptop died", "gripe"),
        ("en", "my sister is dead tired", "gripe"),
        ("es", "se murió el móvil de mi madre", "gripe"),
        ("es", "mi hijo está muerto de sueño", "gripe"),
        ("en", "my cat died", "sad"),
        ("en", "my dad's brother died", "sad"),
    ],
)
def test_not_all_dying_is_a_bereavement(lang, topic, mood):
    assert casts(topic, lang)[0].mood == mood


def test_a_shared_stem_is_not_the_same_word():
    assert all(source.scene.name != "news" for cast in casts("new boots", "en") for source in cast.sources)


def test_gender_and_number_come_from_the_topic():
    water, stars = casts("agua", "es")[0].noun, casts("estrellas", "es")[0].noun
    assert (water.text, water.gender, water.plural) == ("el agua", "f", False)
    assert (stars.gender, stars.plural) == ("f", True)


@pytest.mark.parametrize(
    ("lang", "topic"),
    [
        ("en", "lost my grandpa"),
        ("en", "my uncle passed away"),
        ("en", "he died in a car crash"),
        ("en", "we scattered her ashes on the hill"),
        ("es", "las cenizas de mi padre"),
        ("es", "perdimos el embarazo"),
        ("es", "perdí a mi hermano"),
        ("es", "mi tía se nos fue"),
    ],
)
def test_a_death_told_in_other_words_is_still_sad(lang, topic):
    assert {cast.mood for cast in casts(topic, lang)} == {"sad"}


@pytest.mark.parametrize(
    ("lang", "topic"),
    [("en", "my aunt had a stroke"), ("en", "we were evicted"), ("es", "deportaron a mi tío")],
)
def test_hard_news_comforts_its_teller(lang, topic):
    assert scene(topic, lang).name == "hard-news"
    assert given(topic, lang, "who") == []


def test_a_verb_is_no_title():
    assert given("I miss summer", "en", "who") == []
    assert given("I miss Anna", "en", "who") == ["Anna"]


@pytest.mark.parametrize(
    ("lang", "topic", "character"),
    [
        ("en", "a ghost who is afraid of the dark", "a ghost"),
        ("en", "a lonely robot", "the robot"),
        ("es", "una jirafa que ronca", "una jirafa"),
    ],
)
def test_a_story_befalls_the_phrases_own_character(lang, topic, character):
    assert scene(topic, lang).kind == "story"
    assert given(topic, lang, "topic")[0] == character


@pytest.mark.parametrize(
    ("lang", "topic", "subject"),
    [("en", "an evening of chess", "chess"), ("es", "tarde de ajedrez", "ajedrez")],
)
def test_a_setting_is_not_the_subject(lang, topic, subject):
    assert scene(topic, lang) is scene(subject, lang)


def test_a_topic_may_go_by_another_name():
    assert {"vanity", "my vanity"} <= set(given("vanity", "en", "topic"))


@pytest.mark.parametrize(
    ("lang", "topic", "noun"), [("es", "cerró la tienda", "cerro"), ("en", "building a raft", "building")]
)
def test_a_verb_is_not_the_noun_that_looks_like_it(lang, topic, noun):
    assert all(cast.sources[0].scene is not scene(noun, lang) for cast in casts(topic, lang))


def test_good_news_denied_gets_no_cheer():
    assert scene("aprobé el examen de química", "es").mood == "glad"
    assert scene("no aprobé el examen de química", "es").mood == "gripe"


@pytest.mark.parametrize(
    ("lang", "topic", "word"),
    [("es", "empacando maletas", "empacando"), ("en", "night feedings", "feedings")],
)
def test_an_inflection_that_the_pack_lacks_is_no_typo(lang, topic, word):
    assert word in casts(topic, lang)[0].keywords
