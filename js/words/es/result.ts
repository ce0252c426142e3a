// Model-translated.
export const RESULT = {
  decimalMark: ",",
  groupMark: "\u00a0",
  title: "Revisión de marca de agua",
  footer: "Resultado de Pivotmark {fingerprint}",
  page: "Página",
  pageOf: "de",

  trillion: "1 billón",
  matched: "El sistema de IA que coincidió: {system}.",

  guessable:
    "Una clave de este perfil es conocida o corta, así que cualquiera pudo falsificar su marca de agua.",

  limits: "Qué muestra este resultado y qué no",
  limitScope:
    "La revisión busca una sola cosa: un patrón oculto en la elección de las palabras, dejado por un sistema de IA cuya clave está en el perfil. No detecta ChatGPT, Gemini, Claude ni ningún otro sistema, y no juzga el estilo.",
  limitAuthor:
    "Una marca de agua no muestra quién usó el sistema ni para qué. También la llevan las citas y los textos compartidos o repartidos en clase.",
  limitAbsence:
    "No encontrarla no descarta nada: otros sistemas no dejan una marca que esta clave pueda leer, y reescribir el texto puede borrarla.",
  limitChance:
    "El valor p es la frecuencia con la que un texto sin la marca coincide tanto. No es la probabilidad de que alguien usara IA.",
  limitOrigin:
    "Esta página, por sí sola, no prueba quién la hizo, cuándo, ni de quién es el texto. Compárela con el trabajo entregado.",

  text: "El texto revisado",
  edges: "Sus límites son aproximados, y ninguna palabra suelta demuestra nada.",

  ignoredHeading: "Texto ignorado",
  ignoredNotGiven: "No se indicó ningún texto que ignorar, como el enunciado.",
  ignoredUnmatched:
    "Se pidió ignorar el texto siguiente. No aparece en el trabajo, así que no se ignoró nada.",
  ignoredSome:
    "{count, plural, one {# palabra del trabajo repite el texto siguiente y no se puntuó.} other {# palabras del trabajo repiten el texto siguiente y no se puntuaron.}}",

  record: "Registro de la revisión",
  size: "Extensión",
  sizeIs: "Palabras: {words}. Tokens (palabras o partes de palabras) puntuados: {tokens}.",
  rule: "Regla de puntuación",
  repeatsKept: "repeticiones contadas cada vez",
  profile: "Perfil",
  unnamed: "No tiene nombre.",
  identity: "Identidad del perfil",
  noIdentity: "Ninguna: eran ajustes sueltos, no un archivo de perfil guardado.",
  systems: "Sistemas de IA probados",
  asOf: "Elegidos por estar en uso el",
  system: "Sistema {number}",
  model: "Segunda lectura",
  noModel: "No se usó ningún modelo de lenguaje.",
  time: "Hora, según el dispositivo",
  release: "Hecho con",
  fileHash: "SHA-256 del archivo original",
  noFile: "Ninguno: el texto no se leyó de un archivo propio.",
  textHash: "SHA-256 del texto",
  fingerprint: "Huella de este resultado",
  howToVerify:
    "Para ver que este archivo está íntegro, ábralo en Pivotmark o ejecute «pivotmark verify» con él. Con el perfil, además se repite la revisión. Una copia impresa o un PDF no se pueden verificar: conserve el archivo .html.",
};

export const VERIFY = {
  notAResult:
    "Esto no es un archivo de resultado de Pivotmark, o se volvió a guardar en otro formato. Elija el archivo .html que creó la revisión.",
  tooLarge: "Este archivo supera el límite de 100 MB, así que no es un archivo de resultado.",
  newerVersion: "Este archivo de resultado es de una versión más reciente de Pivotmark. Actualice Pivotmark.",
  cutShort: "Este archivo de resultado está incompleto. Pida el original.",
  damagedRecord: "El registro de este archivo de resultado falta o está dañado. Pida el original.",
  unknownWording:
    "Este archivo de resultado tiene una redacción que esta versión no conoce. Se modificó, o es de una versión más reciente. Actualice Pivotmark y pida el original.",
  showsOtherwise:
    "Lo que muestra este archivo de resultado no es lo que registra. Se editó, o lo volvió a guardar un navegador o un procesador de textos. Pida el original.",

  summaryFound: "{verdict}, con valor p {p} y {passageWords} de {words} palabras en pasajes",
  summaryNotFound: "{verdict}, con valor p {p}",
  noIdentity: "ajustes sueltos",
  records: "Registra, para {work}: {recorded}.",
  whole: "El archivo está íntegro y muestra lo que registra. Su huella es {fingerprint}.",
  "repeat:not-tried":
    "La revisión no se repitió, así que esto no demuestra que el resultado sea cierto: cualquiera puede crear un archivo íntegro que diga lo que quiera. Indique el perfil para repetirla.",
  "repeat:same":
    "Al repetir la revisión con el texto registrado salen el mismo resultado, el mismo valor p y los mismos pasajes.",
  "repeat:same-verdict":
    "Al repetir la revisión con el texto registrado sale el mismo resultado, pero con otras cifras: {repeated}. Las cifras y los pasajes registrados no quedan confirmados.",
  "repeat:different":
    "El resultado no se sostiene. Al repetir la revisión con el texto registrado sale: {repeated}.",
  "repeat:other-profile":
    "La revisión no se repitió, porque se hizo con un perfil ({recordedId}) distinto del indicado ({givenId}). Indique aquel perfil.",
  "repeat:needs-model":
    "No se repitió la segunda lectura con el modelo de lenguaje {model}, así que el resultado no queda confirmado. La primera lectura sola da: {repeated}. Indique ese modelo para repetirlo todo.",
  otherRelease:
    "El archivo dice ser de Pivotmark {recordedRelease}, y esta es la versión {release}, que puede puntuar de otro modo. Solo aquella puede repetir sus cifras.",
  modelVaries:
    "El modelo de un servidor responde de forma algo distinta cada vez, así que sus cifras no se pueden repetir con exactitud.",
  otherModel: "Se hizo con el modelo de lenguaje {model} y se repitió con {givenModel}.",
  sameDay: "Se hizo con los sistemas que estaban en uso el {asOf}, así que abra el perfil para ese día.",
  perhapsOtherKey:
    "Los ajustes sueltos no tienen identidad, así que la clave o el tokenizador indicados pueden no ser los de la revisión.",
  unproved:
    "Esto no prueba quién hizo el archivo, cuándo, ni que el texto sea el trabajo entregado. Los nombres, la hora y el hash del archivo original son los que indicó su autor.",

  brokenSignature:
    "La firma de este archivo de resultado no corresponde a lo que registra. Se ha modificado. Pida el original.",
  "signature:valid":
    "Está firmado con la clave indicada, así que el servidor de esa clave hizo esta revisión de este texto, a la hora que muestra el archivo.",
  "signature:not-checked":
    "Lleva una firma, pero cualquiera puede firmar con una clave propia. Indique la clave pública del centro para saber si es la suya.",
  "signature:missing": "Este resultado no está firmado, así que no puede tomarse como del centro.",
  "signature:other-key":
    "Este resultado está firmado con una clave distinta de la indicada, así que no puede tomarse como del centro.",
  unprovedBySignature:
    "La firma no prueba de quién es el texto, ni que sea el trabajo entregado. Los nombres y el hash del archivo original son los que se indicaron al servidor.",
};
