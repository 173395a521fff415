//! `[sim-report.ID]` tables.

use super::*;
use crate::Id;

pub fn read_sim_reports(top: &mut Reader, content: &mut Content) {
    let faults = top.faults;
    content.sim_reports = top.entries("sim-report").map(|(id, node)| read_report(id, node, faults)).collect();
}

fn read_report(id: &str, node: &Node, faults: &Faults) -> SimReport {
    let label = read_label(check_id(id, &node.key, faults), node, faults);
    let mut report = SimReport { label, figures: Vec::new(), columns: Vec::new() };
    let mut table = Reader::new(node, faults);
    table.allow(["name"]);
    let columns = table.node("columns").map_or(&[][..], Node::items);
    if columns.is_empty() {
        faults.error(
            table.header(),
            msg!(
                "`{id}` needs `columns`, such as `columns = [{{ id = \"uses\" }}]`",
                "`{id}` necesita `columns`, por ejemplo `columns = [{{ id = \"uses\" }}]`"
            ),
        );
    }
    columns.iter().for_each(|column| add_column(&mut report, column, faults));
    table.finish();
    report
}

fn add_column(report: &mut SimReport, node: &Node, faults: &Faults) {
    if node.get("id").is_none() {
        return faults.error(
            &node.place,
            msg!(
                "a column is a table with an `id`, such as `{{ id = \"uses\" }}`",
                "una columna es una tabla con un `id`, como `{{ id = \"uses\" }}`"
            ),
        );
    }
    let mut table = Reader::new(node, faults);
    table.allow(["name"]);
    let [id, of, per] = ["id", "of", "per"].map(|key| table.string(key).map(|(id, place)| check_id(id, place, faults)));
    let is_percent = table.flag("percent", false);
    table.finish();
    let Some(id) = id else { return };
    if report.columns.iter().any(|column| column.label.id == id) {
        faults.error(
            &node.place,
            msg!("this report already has a column `{id}`", "este informe ya tiene una columna `{id}`"),
        );
    }
    let mut position = |figure: Id| {
        report.figures.iter().position(|known| *known == figure).unwrap_or_else(|| {
            report.figures.push(figure);
            report.figures.len() - 1
        })
    };
    let (of, per) = (position(of.unwrap_or(id)), per.map(position));
    report.columns.push(ReportColumn { label: read_label(id, node, faults), of, per, is_percent });
}
