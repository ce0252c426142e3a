// Model-translated.
import { LIMITS } from "../../limits.js";
import { megabytes } from "../format.js";

const SAVE_AS = "Guárdelo o expórtelo como .docx, .pdf o .txt y vuelva a añadirlo.";
const TEXT_ALONE = "Ábralo, guarde solo el texto como .docx o .txt y añada ese archivo.";

export const REFUSALS = {
  "empty-file": "Este archivo no contiene texto. Pida que se entregue de nuevo.",
  "no-text-layer":
    "Este archivo no contiene texto, solo imágenes de páginas, como un escaneo. Pida el documento original.",
  "garbled-text":
    "El texto de este PDF usa una fuente que no indica qué letras muestra. Pida el documento original.",
  "image-file": "Es una imagen, así que no tiene texto que leer. Pida el documento de texto.",
  "link-file":
    "Es solo un enlace al trabajo. Abra el enlace, descargue el trabajo como .docx y añada ese archivo.",
  "legacy-word-file": `Es un archivo antiguo de Word (.doc). Ábralo en Word o LibreOffice. ${SAVE_AS}`,
  "pages-file": `Es un archivo de Apple Pages. Ábralo en Pages. ${SAVE_AS}`,
  "unsupported-type": `Este tipo de archivo no se puede leer. Si contiene un trabajo, ábralo. ${SAVE_AS}`,
  "unsupported-archive":
    "Este archivo está comprimido de una forma que no se puede leer. Descomprímalo y añada su contenido.",
  "locked-file": "Este archivo está protegido con contraseña. Pida una copia sin ella.",
  "locked-archive": "El zip está protegido con contraseña. Descomprímalo con ella y añada su contenido.",
  "damaged-file": "Este archivo está dañado o no es lo que indica su nombre. Pida que se entregue de nuevo.",
  "damaged-archive": "El zip está dañado o incompleto. Descárguelo de nuevo.",
  "empty-archive": "Este zip no contiene documentos. Descárguelo de nuevo o pida el trabajo.",
  "unreadable-file": "No se pudo abrir este archivo. Compruebe que sigue en su sitio y vuelva a añadirlo.",
  "reader-unavailable":
    "No se cargó la parte de Pivotmark que lee este tipo de archivo. Abra Pivotmark de nuevo y vuelva a intentarlo.",
  "file-too-large": `Este archivo supera el límite de ${megabytes(LIMITS.fileBytes)}, una vez descomprimido. Guarde solo el texto, sin imágenes, y añádalo.`,
  "text-too-long": `Este documento supera el límite de ${megabytes(LIMITS.textBytes)} de texto. Divídalo y añada las partes.`,
  "too-many-files": `Este zip supera el límite de ${LIMITS.archiveFiles} archivos. Descomprímalo y añádalos en grupos más pequeños.`,
  "archive-too-deep": `Este zip supera el límite de ${LIMITS.archiveDepth} zips, uno dentro de otro. Descomprímalo y añada su contenido.`,
  "markup-too-deep": `El formato de este archivo tiene demasiados niveles para poder leerlo. Ábralo. ${SAVE_AS}`,
};

export const TYPE_ADVICE = {
  slides: "Son diapositivas. Expórtelas como .pdf y añada ese archivo, o pegue su texto.",
  spreadsheet: "Es una hoja de cálculo. Copie el texto de sus celdas y péguelo.",
  notebook: "Es un cuaderno de Jupyter. Expórtelo como Markdown (.md) y añada ese archivo.",
  latex: "Es código fuente de LaTeX. Pida el PDF que se genera con él, o pegue su texto.",
};

/** In English, these are the errors' own messages. */
export const ERRORS = {
  "timed-out": `Este archivo tardaba demasiado y se dejó sin revisar. ${TEXT_ALONE}`,
  crashed:
    "La revisión se interrumpió, quizá por falta de memoria. Vuelva a intentarlo, o pruebe con un texto más corto.",
  "no-webassembly":
    "Este navegador no permite WebAssembly, que Pivotmark necesita. Pruebe con otro navegador.",
  "passphrase-needed": "Este perfil está protegido. Escriba su frase de contraseña para usarlo.",
  "wrong-passphrase": "La frase de contraseña no es correcta, o el archivo está dañado.",
  "damaged-profile": "Este archivo de perfil está dañado. Pida una copia nueva a quien lo creó.",
  "no-system-in-use": "Ningún sistema de este perfil estaba en uso ese día. Compruebe la fecha.",
  "invalid-model":
    "No es un modelo completo, o está dañado. Elija el archivo .pivotmark-model o la carpeta entera del modelo.",
  "unsupported-model": "Pivotmark no puede usar este modelo. Use SmolLM2-135M-Instruct.",
  "invalid-report": "Este informe está dañado o incompleto. Guárdelo de nuevo.",
  unauthorized:
    "El servidor no reconoce este código de acceso. Compruébelo o pida uno a quien lo administra.",
  "signed-out": "Su sesión ha terminado. Vuelva a iniciarla en otra pestaña y repita aquí la operación.",
  unreachable: "El servidor no responde. Compruebe la red y vuelva a intentarlo.",
  busy: "El servidor tiene demasiadas revisiones en espera. Vuelva a intentarlo en un momento.",
  "rate-limited": "Ha hecho demasiadas peticiones seguidas. Vuelva a intentarlo en un minuto.",
  "audit-failed":
    "El servidor no puede escribir su registro, así que no revisa nada. Avise a quien lo administra.",
  "newer-version": "Este archivo procede de una versión más reciente de Pivotmark. Actualice Pivotmark.",
};
