// Model-translated.
import type * as en from "../en/server.js";

export const SERVER: typeof en.SERVER = {
  privacy: "Los textos se envían a {server} para revisarlos, y no se guardan. La clave no sale de allí.",
  classLead:
    "Busca la marca de agua del sistema de IA cuya clave está cargada. No detecta textos de ChatGPT, Gemini ni Claude. Los archivos se leen en este dispositivo. Su texto se envía a {server} para revisarlo, y no se guarda.",
  verifyLead:
    "Comprueba que un resultado guardado está íntegro y muestra lo que registra y, si este servidor firma sus resultados, que firmó este. El archivo no sale de este dispositivo.",
  verifySigned: "El archivo está íntegro y lo firmó este servidor",

  signInTitle: "Iniciar sesión",
  signInLead:
    "Esta página busca la marca de agua del sistema de IA de su centro. No detecta ChatGPT, Gemini ni Claude.",
  signInPrivacy:
    "Los archivos se leen en este dispositivo y su texto se envía a {server}, que no guarda ningún texto. Registra quién hizo la revisión, cuándo, el resultado y una huella del texto.",
  token: "Código de acceso",
  tokenHint: "Se lo da quien administra este servidor. Se olvida al cerrar esta pestaña.",
  signIn: "Entrar",
  signOut: "Cerrar sesión",
  connecting: "Conectando…",
  reconnect: "Volver a conectar",
  sentTo: "Los textos se envían a {server}",
  signedInAs: "Sesión de {who}",
  withModel: "Segunda lectura con {model}",
  noOwnProfile: "Esta página revisa con el perfil del servidor y no abre ningún otro.",
};
