// Model-translated.
export const REPORT = {
  locale: "es",
  translation: "Traducido del inglés por un modelo de lenguaje, sin revisión humana.",

  found: "Marca de agua encontrada",
  notFound: "No se encontró marca de agua",
  tooShort: "Texto insuficiente",
  uncalibrated: "Sin resultado",
  notChecked: "Sin revisar",

  extent:
    "Aproximadamente {marked} de {words, plural, one {# palabra} other {# palabras}}, en {count, plural, one {# pasaje} other {# pasajes}}",
  extentQuote: "Más o menos desde «{first}» hasta «{last}»",
  extentWhole:
    "Encontrada solo en el conjunto del texto ({words, plural, one {# palabra} other {# palabras}})",
  extentWholeMeaning:
    "Ningún pasaje basta por sí solo, así que no se puede indicar de qué palabras se trata.",
  extentRest:
    "No se afirma nada sobre las palabras que quedan fuera de {count, plural, one {ese pasaje} other {esos pasajes}}.",
  ignored:
    "Ignorado por ser del enunciado: aproximadamente {count, plural, one {# palabra} other {# palabras}}.",
  ignoredNone: "El texto del enunciado no aparece en este texto, así que no se ignoró nada.",

  rarity:
    "En un texto sin esta marca de agua, la probabilidad de una coincidencia así es de aproximadamente 1 entre {count}.",
  rarityExtreme:
    "En un texto sin esta marca de agua, la probabilidad de una coincidencia así es menor que 1 entre {count}.",
  rarityCommon: "Unos {count} de cada 100 textos sin esta marca de agua coinciden tanto como este.",
  threshold: "La marca solo se da por encontrada con 1 entre {count} o menos.",
  foundMeaning: "Esto no demuestra quién usó el sistema de IA ni si estaba permitido.",
  notFoundMeaning:
    "Esto no demuestra que lo escribiera una persona: otros sistemas de IA no dejan una marca que esta clave pueda leer, y reescribir el texto puede borrarla.",
  tooShortReason: "Se pudieron puntuar muy pocos tokens (palabras o partes de palabras): {count}.",
  tooShortRemedy:
    "Revise un texto más largo, de varios párrafos. Los pasajes repetidos o ignorados no cuentan.",
  uncalibratedReason:
    "Esta configuración no da un valor p válido: o se contaron los pasajes repetidos cada vez, o se usó la prueba del propio motor donde no es válida, como con una marca de dos claves. Repita la revisión con la regla predeterminada y sin contar las repeticiones.",
  partlyRead: "No se encontró nada en la parte que se pudo leer, lo cual no dice nada del resto.",
  leftOut: "Una parte de este archivo quedó fuera de la revisión.",
  unreadScanned: "En {place} solo hay un escaneo o una imagen, sin texto que leer.",
  unreadGarbled: "El texto de {place} usa una fuente que no indica qué letras muestra.",
  unreadDamaged: "Hay datos dañados en {place}.",
  unreadEmbedded: "No se pudo leer otro archivo incluido en este.",
  unreadPictures: "Casi todo este documento son imágenes, y no se pudo leer el texto que contengan.",
  unreadRemedy: "Pida el trabajo completo como documento de texto, por ejemplo un .docx.",
  pages: "{count, plural, one {la página} other {las páginas}} {list}",
  pageRange: "{from} a {to}",
  noPages: "una parte de este archivo",
  secondLookMade: "Se hizo una segunda lectura, con el modelo de lenguaje {model}.",
  secondLookNotNeeded: "Bastó la primera lectura, así que no se usó el modelo de lenguaje {model}.",
  secondLookSkipped:
    "La primera lectura quedó lejos de encontrar algo, así que no se usó el modelo de lenguaje {model}.",
  secondLookMissing:
    "No se hizo la segunda lectura con el modelo de lenguaje {model}, así que la revisión no es completa.",
  secondLookPartial: "Solo leyó el principio del texto.",
  profile: "Revisado con: {name}",
  profileSystems: "Revisado con: {name} ({count} sistemas)",
  profileMatch: "Revisado con: {name}. De sus {count} sistemas, coincidió {system}.",
  unnamedProfile: "un perfil sin nombre",
  system: "el número {number} ({format})",
  demo: "La clave de demostración es pública, así que esto no dice nada de un trabajo real.",
  pValue: "Valor p",
  scoredTokens: "Tokens puntuados",

  textMismatch:
    "Este no es el texto con el que se hizo el informe. El informe necesita su propio texto, completo.",

  textUnbound:
    "Este informe no contiene la huella de su texto, así que no puede demostrar que este sea el texto revisado.",

  heatmap: "El texto, token a token",
  heatmapHelp:
    "Un token es una palabra o parte de ella. Señálelo, tóquelo o use las flechas para ver sus cifras.",
  plainText: "El texto",
  shadeBy: "Mostrar",
  shadeNone: "Solo pasajes",
  shadeScore: "Indicios ponderados",
  shadeRuleScore: "Puntuación de la regla",
  shadeY: "Yₜ sin ponderar",
  less: "Menos indicios",
  more: "Más",
  chance:
    "Un texto sin marca también tiene tokens oscuros, por azar. Ninguna palabra demuestra nada por sí sola.",
  pivotMeaning:
    "Yₜ es un número entre 0 y 1 que la clave asigna a cada token. En un texto corriente es aleatorio, y en uno con marca de agua tiende a un extremo.",
  legendUnscored: "Sin puntuar",
  legendPassage: "Pasaje que lleva la marca de agua",
  legendIgnored: "Ignorado por ser del enunciado",
  tokenScored: "Yₜ = {y}; puntuación: {score}",
  tokenScoredDual: "Yₜ = {y} con la clave A y {yKeyB} con la clave B; puntuación: {score}",
  noContext: "Sin puntuar, porque lo preceden muy pocos tokens",
  repeat: "Sin puntuar, porque repite una secuencia anterior de tokens",
  excluded: "Sin puntuar, porque forma parte del texto que se ignora",
  pastLimit: "Sin puntuar, porque el detector del propio motor se detiene antes",

  passages:
    "{count, plural, one {El pasaje recuadrado lleva} other {Los # pasajes recuadrados llevan}} la marca de agua. Sus límites son aproximados.",
  passage:
    "Pasaje {number} de {count}, valor p {p}. Es la probabilidad de que un texto sin marca de esta longitud total contenga algún tramo que coincida tanto. No demuestra que cada palabra recuadrada lleve la marca.",
  showPassage: "Mostrar el pasaje",
  previousPassage: "Pasaje anterior",
  nextPassage: "Pasaje siguiente",

  repairs: "Formato de este texto",
  repairApplied: "{kind}: {count}; se normalizó para la revisión",
  repairNotApplied: "{kind}: {count}; se revisó tal cual",
  repairLineEnds: "Finales de línea",
  repairSpaces: "Espacios dobles o especiales",
  repairInvisible: "Caracteres invisibles",
  repairLigatures: "Letras ligadas",
  repairAccents: "Acentos separados",
  repairLookAlikes: "Letras parecidas de otros alfabetos",
  repairWraps: "Saltos de línea dentro de párrafos",
  repairParagraphs: "Espaciado y sangría de párrafos",
  repairHyphens: "Guiones al final de línea",
  repairPunctuation: "Comillas y rayas tipográficas",
  repairQuoting: "Signos de cita de correo electrónico",
  repairMarkdown: "Signos de Markdown para títulos, listas y énfasis",
  repairManifest: "Registro de origen C2PA (lo añadió alguna herramienta y no es un disfraz)",
  disguised:
    "Los caracteres invisibles y las letras parecidas se señalan con una barra o un subrayado doble. Pueden aparecer al copiar de una página web o cambiar de teclado, así que por sí solos no demuestran nada.",
  showDisguised: "Mostrar el carácter",
  previousDisguised: "Carácter anterior",
  nextDisguised: "Carácter siguiente",
  disguisedPlace: "{kind}: {codes}.",

  histogram: "Yₜ frente al azar",
  histogramCaption:
    "Las barras cuentan los tokens de este texto. La línea es el promedio de un texto sin marca.",
  histogramAlternative:
    "De {count} valores de Yₜ, {observed} están entre {from} y {to}, donde una marca de agua pone más. Un texto sin marca tendría unos {expected}.",
  histogramAxis: "Yₜ",
  histogramAxisDual: "Yₜ con ambas claves",
  tokensAxis: "Tokens",
  trend: "Indicios a lo largo del texto",
  trendCaption:
    "La suma acumulada de las puntuaciones. Tiende a subir en el texto marcado y a bajar en el resto.",
  trendCaptionOther:
    "La suma acumulada de las puntuaciones. En el texto marcado sube más deprisa, o baja más despacio.",
  trendAlternative: "Las puntuaciones de cada cuarto del texto suman: {sums}.",
  trendAxis: "Posición, en tokens",
  scoreAxis: "Suma de puntuaciones",
};
