"""What anyone might say, when their sheet has nothing on the matter."""

import re

GREETINGS = ("Good day to you.", "Yes? What is it?", "I'm listening.")
GREETINGS_AGAIN = ("You again. What is it this time?", "Still here. Ask away.", "Yes?")
SHRUGS = (
    "I couldn't tell you about that.",
    "That's nothing I know of.",
    "You have the wrong person for that.",
)
ACKNOWLEDGEMENTS = ("So you say.", "Is that so? I'll bear it in mind.", "I hear you.")
OFFERS = (
    "Ask me about {topics}, and you'll do better.",
    "I could tell you about {topics}.",
    "If you want to hear about {topics}, say so.",
)
RAISES = ("About {topic}.", "You should hear about {topic}.", "Then there's {topic}.")
VOLUNTEERS = ("I'll tell you this much.", "Here is what I do know.")
AGAIN = ("As I said.", "I'll say it again.", "Once more, then.")
NEXT_DOOR = ("You want {place}. It's the next place along from here.",)
DIRECTIONS = (
    "You want {place}. Go by way of {step}.",
    "Try {place}. Make for {step} first.",
)
HEARSAY = ("All I have on that is what {speaker} said: “{words}”",)
WANTED = ("If you have {item}, hand it over and we'll see.",)
SPOTTED = ("Is that {item} you have there? Give it here, if you're willing.",)
SETTLED = ("That's settled now, and I'm obliged to you.", "You've seen to that already.")
TIRED = ("You look fit to drop, by the way.", "And get some sleep. You're swaying.")

WAY_WORDS = ("find", "way", "reach", "live", "lives", "directions", "looking")
WHO_ARE_YOU = re.compile(r"\b(?:who are you|(?:your|his|her) name|about (?:your|him|her)self)\b")
HELLO = re.compile(r"\b(?:hello|hi|hey|greet\w*|good (?:morning|day|evening|afternoon))\b")
ASKS = re.compile(r"\b(?:ask\w*|about|what|where|who|why|how|when|which|tell me|know)\b")
WANTS_NEWS = re.compile(
    r"\b(?:news|help|happen\w*|going on|anything|else|more|advice|need|wrong)\b"
)
COURTESIES = (
    (re.compile(r"\bhow (?:are you|do you do)\b"), ("I've been worse.", "Bearing up.")),
    (re.compile(r"\b(?:thanks?|cheers)\b"), ("It's little enough.", "You're welcome to it.")),
    (re.compile(r"\b(?:goodbye|bye|farewell|good night)\b"), ("Mind how you go.",)),
    (re.compile(r"\b(?:sorry|apolog\w+)\b"), ("No harm done.",)),
    (
        re.compile(r"\b(?:idiot|fool|stupid|liar|shut up|hate you|kill you)\b"),
        ("I'll take it that you've had a long day.", "Try that again with manners."),
    ),
)
