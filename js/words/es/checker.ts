// Model-translated.
export const CHECKER = {
  essay: "Trabajo",
  essayPlaceholder: "Pegue o escriba aquí. El resultado aparece al instante.",
  samples: "Pruebe:",
  undo: "Recuperar mi texto",
  exclude: "Texto del enunciado que se ignora",
  excludeHint: "Una pregunta o plantilla que los estudiantes hayan podido copiar no se puntúa.",

  introHeading: "Qué se revisa",
  introChecks: "Se busca la marca de agua oculta de un solo sistema de IA: aquel cuya clave está cargada.",
  introLimits:
    "No detecta ChatGPT, Gemini ni Claude, y no puede demostrar que un texto lo escribiera una persona.",
  introPrivacy: "El texto no sale de este dispositivo ni se guarda.",
  introSent: "El texto se envía a {server} para revisarlo.",
  loading: "Cargando el perfil…",
  checking: "Revisando…",
  cancelCheck: "Cancelar",
  checkCancelled: "Se canceló la revisión.",
  noProfile: "Aún no hay ningún perfil cargado. El texto se revisará en cuanto lo haya.",
  pasteTooLong: "Supera el límite de {limit} MB de texto, así que no se ha pegado. Revíselo por partes.",
  retry: "Reintentar",
  save: "Guardar el informe en JSON",

  explore: "Exploración: comparar reglas de puntuación",
  exploreNote:
    "Solo para estudio. El resultado de arriba se basa en la regla fijada de antemano. Elegir el menor de estos valores p señalaría trabajos honestos con demasiada frecuencia.",
  rule: "Regla",
  delta: "Δ, para opt",
  ruleSummary: "Qué suma",
  statistic: "Estadístico",
  ruleAuto: "Indicios ponderados, tras normalizar el texto y buscar pasajes. Fijada de antemano.",
  ruleArs: "−log(1 − Yₜ), la puntuación de Aaronson",
  ruleLog: "log Yₜ",
  ruleNeg: "−Yₜ",
  ruleOpt: "La puntuación óptima si ningún token tiene una probabilidad mayor que 1 − Δ",
  ruleTrgof: "No suma: es una prueba truncada de bondad de ajuste",
  ruleUpstream: "La puntuación del detector del propio motor",
};
