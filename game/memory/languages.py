"""What keyword search has to be told about each language that it stems."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH_STOPS = _set("""
    a about above after again against all also am an and any are aren't as at be because been
    before being below between both but by can can't could couldn't did didn't do does doesn't
    doing don't down during each ever few for from further had hadn't has hasn't have haven't
    having he her here hers herself him himself his how i if in into is isn't it its itself just me
    might more most must my myself no nor not of off on once only onto or other our ours ourselves
    out over own same shall she should so some such than that the their theirs them themselves then
    there these they this those through to too under until up upon us very was wasn't we were
    weren't what when where whether which while who whom whose why will with won't would wouldn't
    you your yours yourself
""")

SPANISH_STOPS = _set("""
    a al algo ante aquel aquella aquí como con cual cuando cuál cuándo cómo de del desde donde
    dónde el ella ellas ellos en entre era eran es esa ese eso esta estaba este esto está están fue
    fueron ha había han hasta hay la las le les lo los me mi mis muy más ni no nos nuestra nuestro
    o para pero por porque que quien quién qué se ser si sin sobre son su sus sí también te tu tus
    tú un una unas uno unos y ya yo él
""")

RUSSIAN_STOPS = _set("""
    а без бы был была были было быть в вам вас во вот все всё вы где да для до его ее ей ему если
    есть еще же за зачем и из или им их к как какая какой когда кого кому кто куда ли меня мне мы
    на над нам нас не нет ни но о об он она они оно от по под почему при про с со так там тебе тебя
    то тот ты у уже чем что чтобы эта эти это этот я
""")

CHINESE_STOPS = frozenset("的了是在我你他她它们和与也就都而及着吗呢吧啊这那什么谁哪怎把被个有")

# A story says "gave" and a question asks "did she give", which no stemmer joins. Forms that are
# as often another word (rose, wound, ground, bore, lay, bit) are left out.
# The last family is not grammar: oaths are what a campaign most needs to find, by any word.
_ENGLISH_FAMILIES = """
    arise arose arisen, awake awoke awoken, bear borne, beat beaten, become became,
    begin began begun, bend bent, bind bound, bite bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
    catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug,
    draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, dwell dwelt,
    eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
    fling flung, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
    forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given,
    go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden, hold held,
    keep kept, kneel knelt, know knew known, lead led, leap leapt, learn learnt, leave left,
    lend lent, light lit, lose lost, make made, mean meant, meet met, pay paid, ride rode ridden,
    ring rang, rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent,
    sew sewn, shake shook shaken, shine shone, shoot shot, show shown, sing sang sung,
    sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid, speak spoke spoken,
    spend spent, spin spun, spring sprang sprung, stand stood, steal stole stolen, stick stuck,
    sting stung, strike struck, sweep swept, swim swam swum, swing swung,
    take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    understand understood, wake woke woken, wear wore worn, weave wove woven, weep wept, win won,
    write wrote written, child children, foot feet, goose geese, knife knives, loaf loaves, man men,
    mouse mice, thief thieves, tooth teeth, wife wives, wolf wolves, woman women, elf elves,
    dwarf dwarves,
    promise swear swears swearing swore sworn oath oaths vow vows vowed pledge pledges pledged
"""
ENGLISH_ROOTS = {
    form: root for root, *forms in map(str.split, _ENGLISH_FAMILIES.split(",")) for form in forms
}
