// Model-translated.
export const BATCH = {
  scope:
    "Solo se busca la marca de agua del sistema de IA cuya clave está cargada, no la de ChatGPT, Gemini ni Claude.",
  files: "{count, plural, one {# archivo} other {# archivos}}",
  rows: "{count, plural, one {# fila} other {# filas}}",
  verdictCount: "{verdict}: {count}.",
  matched: "Coincide con: {system}",
  tooShortRow: "Se pudieron puntuar muy pocas palabras. Hacen falta varios párrafos.",
  notCheckedMeaning: "Los motivos figuran arriba.",
  batchMeaning:
    "Una marca de agua no demuestra quién usó el sistema de IA ni si estaba permitido. No encontrarla no demuestra que el texto lo escribiera una persona.",
  batchDemo:
    "La clave de demostración es pública, así que estos resultados no dicen nada de trabajos reales. Abra el perfil de su centro para revisarlos de nuevo.",
  pValueMeaning: "El valor p es la probabilidad de una coincidencia así en un texto sin esta marca de agua.",
  falseFlags: "Entre {count} textos sin la marca de agua, el azar señalaría aproximadamente {flags}.",
  falseFlagsRare:
    "En {count, plural, one {# texto} other {# textos}} sin la marca de agua, la probabilidad de alguna falsa alarma es de aproximadamente 1 entre {batches}.",
};
