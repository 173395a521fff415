//! `moonrule-bind WASM FOLDER` does what the `wasm-bindgen` program does, in the version that Cargo.lock gives the studio.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a file and a folder".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(wasm).out_name("engine").web(true)?.omit_default_module_path(true).typescript(true);
    Ok(bindings.remove_name_section(true).generate(folder)?)
}
