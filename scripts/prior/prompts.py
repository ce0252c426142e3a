"""What the models are asked to write."""

TOPICS = """the Silk Road|coral reefs|school uniforms|the printing press|volcanoes|Macbeth|inflation|vaccination
the Cold War|public libraries|sleep and memory|the Roman Republic|electric cars|jazz|the water cycle|voting rights
Frankenstein|team sports|plate tectonics|the minimum wage|the Apollo missions|bees|online privacy|the Great Depression
learning a second language|antibiotics|the Ottoman Empire|fast fashion|prime numbers|friendship|nuclear power|Jane Austen
urban planning|the immune system|the Mongol Empire|advertising|deserts|free speech|the Olympic Games|genetic engineering
impressionism|immigration|Newton's laws|volunteering|the Aztecs|plastic waste|The Great Gatsby|remote work|earthquakes
the civil rights movement|zoos|the periodic table|globalisation|Greek myths|healthy eating|the Vikings|robots|rainforests
the United Nations|photography|a failure that taught me something|my home town|the First World War|exams|the human brain
Gandhi|public transport|Mars|poetry|taxes|the Black Death|music education|electricity|leadership|farming|the Arctic
smartphones in class|Marie Curie|democracy in Athens|tourism|cell division|honesty|the cotton trade|weather forecasting
Animal Farm|mental health|bridges|the stock market|animal migration|censorship|the Harlem Renaissance|chess|recycling
colonialism in Africa|computer networks|courage|dinosaurs|journalism|the Meiji Restoration|acids and bases|a family tradition"""
TOPICS = TOPICS.replace("\n", "|").split("|")

REQUESTS = [
    "Write an essay about {}.",
    "Write a five-paragraph school essay on {}.",
    "Explain {} to a high-school student.",
    "Write a persuasive essay about {}.",
    "Write a detailed report on {}.",
    "Discuss the importance of {}, with examples.",
    "Write a personal reflection on {}.",
    "Write a short story that involves {}.",
    "What are the main arguments about {}? Answer in paragraphs.",
    "Write a speech for my class about {}.",
]

OPENINGS = [
    "An essay on {}\n\n",
    "When we think about {}, it is",
    "Much has been written about {}. The",
    "This report examines {}. In",
]

# Never fitted on: these measure harm outside English prose.
UNSEEN = {
    "code": [
        "Write a Python program that simulates {}. Reply with code only.",
        "Write a JavaScript class that stores facts about {}. Reply with code only.",
    ],
    "languages": [
        "Écris une rédaction en français sur ce sujet : {}.",
        "Escribe un ensayo en español sobre este tema: {}.",
        "Schreibe einen Aufsatz auf Deutsch über dieses Thema: {}.",
        "Напиши сочинение на русском языке на тему: {}.",
    ],
    "verse": ["Write a long rhyming poem about {}."],
}
