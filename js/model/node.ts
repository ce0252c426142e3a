// `pivotmark/model-node`: what needs the network, and so is kept out of pages.
export { fetchModel, type FetchModelOptions, HUB_MODELS, type HubModelName } from "./hub.js";
export { connectModel, type ConnectModelOptions } from "./server/connect.js";
